import { type Page, pageOf, type UpgradeItem } from '#contracts';
import { findingSeverity, type PackageFlaw, type Upgrade, upgradesFor } from '#inventory';
import { inSlices, queryRows } from '#platform';
import type { Fix } from '../store/exposure.entity.js';
import { exposedAsset, sharedAssignment, type ThreatTriage } from './exposure-views.js';
import { assetsPerItem } from './flaw-page.js';
import {
  type FlawRow,
  type OpenFlaws,
  type Position,
  USE_COLUMNS,
  type UseRow,
  USES,
} from './open-flaws.js';

type Found = Pick<FlawRow, 'id' | 'priority' | 'malware'> &
  Pick<FlawRow['details'], 'severity' | 'cisa_kev' | 'related'> & { component: string; fix: Fix };

/** Whether any asset has the row `listed` of `component_flaws` open. */
const isOpen = (isOpenUse: string): string =>
  `(SELECT true FROM ${USES} WHERE ${isOpenUse} AND component = listed.component AND flaw_id = listed.flaw_id LIMIT 1)`;

const FLAWS_PER_QUERY = 200;

/** One item for each package, by the priority of its most urgent flaw. */
export async function upgradePage(
  flaws: OpenFlaws,
  triage: ThreatTriage,
  after: Position | null,
  limit: number,
): Promise<Page<UpgradeItem>> {
  const { rows, nextCursor } = pageOf(
    await packagesAfter(flaws, after, limit + 1),
    limit,
    ({ priority, key }) => [priority, key],
  );
  const items: UpgradeItem[] = [];
  for await (const { key } of inSlices(rows)) {
    const found = await flawsIn(flaws, key);
    const [upgrade] = upgradesFor(found.map(packageFlaw));
    if (upgrade) items.push(await withAssets(flaws, upgrade, found, triage, assetsPerItem(limit)));
  }
  return { rows: items, nextCursor };
}

/** Walks down the flaws until enough packages have come up, so a short page reads few of them. */
async function packagesAfter(
  flaws: OpenFlaws,
  after: Position | null,
  limit: number,
): Promise<{ key: string; priority: number }[]> {
  const highest = new Map<string, number>();
  for (let from: Position | null = null; ;) {
    const some: FlawRow[] = await flaws.page(from, FLAWS_PER_QUERY);
    const packages = await packagesOf(
      flaws,
      some.map(({ id }) => id),
    );
    for (const { id, priority } of some)
      for (const key of packages.get(id) ?? []) if (!highest.has(key)) highest.set(key, priority);
    const last = some.at(-1);
    const isLast = !last || some.length < FLAWS_PER_QUERY;
    // Packages that tie with the last flaw may still follow.
    const found = [...highest]
      .map(([key, priority]) => ({ key, priority }))
      .filter(
        ({ key, priority }) =>
          (isLast || priority > last.priority) &&
          (!after || priority < after[0] || (priority === after[0] && key > after[1])),
      );
    if (isLast || found.length >= limit)
      return found
        .sort((a, b) => b.priority - a.priority || (a.key < b.key ? -1 : 1))
        .slice(0, limit);
    from = [last.priority, last.id];
  }
}

async function packagesOf(flaws: OpenFlaws, ids: string[]): Promise<Map<string, string[]>> {
  const filter = flaws.useFilter();
  const sql = `
    SELECT id, ARRAY(
      SELECT package FROM (SELECT DISTINCT package FROM posture.component_flaws WHERE account_id = $1 AND flaw_id = id) named
      WHERE (SELECT true FROM ${USES} WHERE ${filter.sql} AND flaw_id = id AND package = named.package LIMIT 1)) AS keys
    FROM unnest(${filter.value(ids)}::text[]) id`;
  const rows = await queryRows<{ id: string; keys: string[] }>(flaws.db, sql, filter.values.all);
  return new Map(rows.map(({ id, keys }) => [id, keys]));
}

/** The most urgent first. */
function flawsIn(flaws: OpenFlaws, key: string): Promise<Found[]> {
  const filter = flaws.useFilter();
  const sql = `
    SELECT id, priority, malware, details->>'severity' AS severity, details->'cisa_kev' AS cisa_kev,
      details->'related' AS related, component, fix
    FROM posture.component_flaws listed JOIN posture.flaws flaw ON flaw.account_id = $1 AND id = flaw_id
    WHERE listed.account_id = $1 AND package = ${filter.value(key)} AND ${isOpen(filter.sql)}
    ORDER BY priority DESC, id DESC`;
  return queryRows(flaws.db, sql, filter.values.all);
}

function packageFlaw({
  id,
  priority,
  malware,
  severity,
  cisa_kev,
  related,
  fix,
}: Found): PackageFlaw {
  const { ecosystem, name, version, to, remains, introduces } = fix;
  const upgrade = to === null ? null : { to, remaining: remains ? [id] : [], introduces };
  return {
    ecosystem,
    name,
    version,
    id,
    severity: findingSeverity(severity, cisa_kev),
    provisional: !severity && !cisa_kev,
    related,
    priority_score: priority,
    cisa_kev,
    malware,
    upgrade,
  };
}

/** Each use of a version comes with one open finding: an assigned one, or else the most urgent. */
async function withAssets(
  flaws: OpenFlaws,
  upgrade: Upgrade,
  found: Found[],
  triage: ThreatTriage,
  limit: number,
): Promise<UpgradeItem> {
  const filter = flaws.useFilter();
  const isUse = `${filter.sql} AND used.asset_id = one.asset_id AND component = one.component`;
  const versions = [...new Set(found.map(({ component }) => component))];
  const components = filter.value(versions);
  const ids = [...new Set(found.map(({ id }) => id))];
  const order = filter.value(ids);
  const sql = `
    WITH open AS (
      SELECT asset_id, component FROM posture.component_uses one WHERE account_id = $1 AND component = ANY(${components})
        ${flaws.isEveryUseOpen ? '' : `AND (SELECT true FROM ${USES} WHERE ${isUse} LIMIT 1)`})
    SELECT shown.*, name, env, (SELECT count(DISTINCT asset_id COLLATE "C")::int FROM open) AS count
    FROM (SELECT * FROM open LIMIT ${limit}) one JOIN posture.assets ON id = one.asset_id, LATERAL (
      SELECT ${USE_COLUMNS} FROM ${USES} WHERE ${isUse}
      ORDER BY triage.record IS NULL, array_position(${order}::text[], flaw_id) LIMIT 1) shown
    ORDER BY name, "assetId", suffix`;
  const uses = await queryRows<UseRow & { count: number }>(flaws.db, sql, filter.values.all);
  const assets = uses.map((use) => exposedAsset(use, triage));
  return {
    ...upgrade,
    asset_count: uses[0]?.count ?? 0,
    assets,
    ...sharedAssignment(ids, await flaws.recordsOf(ids, versions), triage),
  };
}
