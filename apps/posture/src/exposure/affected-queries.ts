import { type EntityManager, In } from 'typeorm';
import type { ComponentVulnerability } from '#contracts';
import { queryRows } from '#platform';
import { SUMMARY_COLUMNS } from '../assets/asset-views.js';
import { Asset } from '../store/asset.entity.js';
import { FLAW_COLUMNS, type FlawRow, USE_COLUMNS, type UseRow, USES } from './open-flaws.js';

const MAX_VERSIONS_PER_ASSET = 1000;

/** By id or alias, in any case, and whatever their triage. */
export function findFlawsNamed(
  db: EntityManager,
  accountId: string,
  id: string,
): Promise<FlawRow[]> {
  const sql = `
    SELECT ${FLAW_COLUMNS} FROM posture.flaws flaw WHERE account_id = $1 AND resolved_at IS NULL
      AND $2 IN (SELECT upper(name) FROM unnest(aliases || (id COLLATE "default")) name)`;
  return queryRows(db, sql, [accountId, id.toUpperCase()]);
}

/** The newest first, from before a position. */
export async function findAssetsWith(
  db: EntityManager,
  accountId: string,
  flaws: FlawRow[],
  before: string | null,
  limit: number,
): Promise<{
  total: number;
  found: { asset: Asset; vulnerabilities: ComponentVulnerability[] }[];
}> {
  const values = [accountId, flaws.map(({ id }) => id)];
  const hasFlaw = `${USES} WHERE found.account_id = $1 AND flaw_id = ANY($2)`;
  const all = await queryRows<{ id: string; position: string }>(
    db,
    `SELECT id, position FROM posture.assets WHERE id IN (SELECT used.asset_id FROM ${hasFlaw}) ORDER BY position DESC`,
    values,
  );
  const ids = all
    .filter(({ position }) => Number(position) < Number(before ?? Infinity))
    .slice(0, limit)
    .map(({ id }) => id);
  const sql = `
    SELECT few.* FROM unnest($3::text[]) wanted, LATERAL (
      SELECT ${USE_COLUMNS} FROM ${hasFlaw} AND used.asset_id = wanted ORDER BY suffix LIMIT ${MAX_VERSIONS_PER_ASSET}) few`;
  const uses = await queryRows<UseRow>(db, sql, [...values, ids]);
  const assets = await db.find(Asset, {
    select: SUMMARY_COLUMNS,
    where: { id: In(ids) },
    order: { position: 'DESC' },
  });
  const vulnerabilityOf = ({ flawId, usage, fix }: UseRow): ComponentVulnerability => {
    const { id, aliases, priority, malware, details } = flaws.find(
      (flaw) => flaw.id === flawId,
    ) as FlawRow;
    const { cisa_kev, related } = details;
    return {
      id,
      aliases,
      component: usage,
      fixed_version: fix.fixed,
      cisa_kev,
      priority_score: priority,
      malware,
      related,
    };
  };
  const found = assets.map((asset) => ({
    asset,
    vulnerabilities: uses.filter(({ assetId }) => assetId === asset.id).map(vulnerabilityOf),
  }));
  return { total: all.length, found };
}
