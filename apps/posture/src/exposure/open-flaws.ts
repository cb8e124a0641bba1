// Queries on one account's open flaws.
import type { EntityManager } from 'typeorm';
import type { AssetComponent, Coverage, ExposureChanges, TriageRecord } from '#contracts';
import { queryRows, SqlFilter } from '#platform';
import type { Fix, StoredFlaw } from '../store/exposure.entity.js';

export type FlawRow = Omit<StoredFlaw, 'accountId' | 'resolvedAt'>;
export type Position = [priority: number, id: string];

/** A flaw in a component of an asset. */
export interface UseRow {
  flawId: string;
  assetId: string;
  name: string;
  env: string;
  suffix: string;
  usage: AssetComponent;
  fix: Fix;
  record: TriageRecord | null;
}

/** For each flaw that has any, the triage of its open findings. Null stands for those without. */
export type FindingRecords = Map<string, (TriageRecord | null)[]>;

export const FLAW_COLUMNS = `flaw.id, aliases, priority, level, exploited, malware, flaw.details, first_seen AS "firstSeen"`;

const USED =
  'posture.component_flaws found JOIN posture.component_uses used USING (account_id, component)';

/** Gives `found`, `used` and `triage`. */
export const USES = `${USED}
  LEFT JOIN posture.finding_triage triage
    ON triage.asset_id = used.asset_id AND finding_id = (flaw_id COLLATE "default") || ':' || suffix`;

export const USE_COLUMNS = `flaw_id AS "flawId", used.asset_id AS "assetId", suffix, usage, fix, triage.record`;

/** The flaws that triage has closed somewhere, and whether that is on every asset that has them. */
const CLOSED = `
  SELECT id, (SELECT true FROM ${USES} WHERE account_id = $1 AND flaw_id = closed.id
    AND (closed_until > $2) IS NOT TRUE LIMIT 1) IS NULL AS "isEverywhere"
  FROM (
    SELECT DISTINCT split_part(finding_id, ':', 1) COLLATE "C" AS id
    FROM posture.finding_triage JOIN posture.assets ON assets.id = asset_id
    WHERE account_id = $1 AND closed_until > $2) closed`;

const TRIAGED = `
  SELECT DISTINCT split_part(finding_id, ':', 1) AS id
  FROM posture.finding_triage JOIN posture.assets ON assets.id = asset_id WHERE account_id = $1`;

export class OpenFlaws {
  private triaged?: Set<string>;

  private constructor(
    readonly db: EntityManager,
    readonly accountId: string,
    private readonly closed: string[],
    /** Nothing is closed or filtered out, so uses can be counted without a look at their triage. */
    readonly isEveryUseOpen: boolean,
    private readonly assetId?: string,
  ) {}

  /** `closedThreats` are the CVEs that the account has closed as a whole. */
  static async of(
    db: EntityManager,
    accountId: string,
    closedThreats: string[],
    assetId?: string,
  ): Promise<OpenFlaws> {
    const rows = await queryRows<{ id: string; isEverywhere: boolean }>(db, CLOSED, [
      accountId,
      new Date(),
    ]);
    const closed = [
      ...closedThreats,
      ...rows.flatMap(({ id, isEverywhere }) => (isEverywhere ? id : [])),
    ];
    return new OpenFlaws(db, accountId, closed, rows.length === 0 && !assetId, assetId);
  }

  /** The conditions for a query on `posture.flaws flaw`. Its first value is the account. */
  flawFilter(): SqlFilter {
    const filter = new SqlFilter();
    filter.where(`flaw.account_id = ${filter.value(this.accountId)} AND resolved_at IS NULL`);
    if (this.closed.length > 0) filter.where(`flaw.id <> ALL(${filter.value(this.closed)})`);
    if (this.assetId)
      filter.where(`flaw.id IN (SELECT flaw_id FROM ${USES} WHERE ${this.isOpenUse(filter)})`);
    return filter;
  }

  /** A condition on `USES`. The filter's first value must be the account. */
  isOpenUse(filter: SqlFilter): string {
    const inAsset = this.assetId ? `AND used.asset_id = ${filter.value(this.assetId)}` : '';
    const isOpen = this.closed.length > 0 ? `AND flaw_id <> ALL(${filter.value(this.closed)})` : '';
    return `found.account_id = $1 AND (closed_until > ${filter.value(new Date())}) IS NOT TRUE ${inAsset} ${isOpen}`;
  }

  useFilter(): SqlFilter {
    const filter = new SqlFilter();
    filter.value(this.accountId);
    return filter.where(this.isOpenUse(filter));
  }

  page(after: Position | null, limit: number): Promise<FlawRow[]> {
    const filter = this.flawFilter();
    if (after)
      filter.where(`(priority, id) < (${filter.value(after[0])}, ${filter.value(after[1])})`);
    const sql = `SELECT ${FLAW_COLUMNS} FROM posture.flaws flaw WHERE ${filter.sql} ORDER BY priority DESC, id DESC LIMIT ${limit}`;
    return queryRows(this.db, sql, filter.values.all);
  }

  /** Those of the ids that are open, the most urgent first. */
  async among(ids: string[]): Promise<string[]> {
    if (ids.length === 0) return [];
    const filter = this.flawFilter();
    filter.where(`id = ANY(${filter.value(ids)})`);
    const sql = `SELECT id FROM posture.flaws flaw WHERE ${filter.sql} ORDER BY priority DESC`;
    return (await queryRows<{ id: string }>(this.db, sql, filter.values.all)).map(({ id }) => id);
  }

  /** Some of the open uses of each of these flaws, and how many assets have each. */
  usesOf(keys: string[], limit: number): Promise<{ key: string; count: number; uses: UseRow[] }[]> {
    const filter = this.useFilter().where('flaw_id = key');
    const counted = this.isEveryUseOpen
      ? `${USED} WHERE account_id = $1 AND flaw_id = key`
      : `${USES} WHERE ${filter.sql}`;
    const sql = `
      SELECT key, (SELECT count(*)::int FROM (SELECT DISTINCT used.asset_id COLLATE "C" FROM ${counted}) assets) AS count,
        (SELECT coalesce(json_agg(listed ORDER BY name, "assetId", suffix), '[]') FROM (
          SELECT few.*, name, env FROM (SELECT ${USE_COLUMNS} FROM ${USES} WHERE ${filter.sql} LIMIT ${limit}) few
          JOIN posture.assets ON id = "assetId") listed) AS uses
      FROM unnest(${filter.value(keys)}::text[]) key`;
    return queryRows(this.db, sql, filter.values.all);
  }

  /** In all components, or in these. Few flaws have triage, so the others' uses are not read. */
  async recordsOf(ids: string[], components?: string[]): Promise<FindingRecords> {
    const triaged = (this.triaged ??= new Set(
      (await queryRows<{ id: string }>(this.db, TRIAGED, [this.accountId])).map(({ id }) => id),
    ));
    const wanted = ids.filter((id) => triaged.has(id));
    if (wanted.length === 0) return new Map();
    const filter = this.useFilter();
    filter.where(`flaw_id = ANY(${filter.value(wanted)})`);
    if (components) filter.where(`component = ANY(${filter.value(components)})`);
    const sql = `
      SELECT flaw_id AS id, json_agg(DISTINCT triage.record) AS records
      FROM ${USES} WHERE ${filter.sql} GROUP BY flaw_id`;
    type Row = { id: string; records: (TriageRecord | null)[] };
    const rows = await queryRows<Row>(this.db, sql, filter.values.all);
    return new Map(rows.map(({ id, records }) => [id, records]));
  }

  async totals(): Promise<{ open: number; exploited: number; malware: number }> {
    const filter = this.flawFilter();
    const sql = `
      SELECT count(*)::int AS open, count(*) FILTER (WHERE exploited)::int AS exploited,
        count(*) FILTER (WHERE malware)::int AS malware
      FROM posture.flaws flaw WHERE ${filter.sql}`;
    return (
      (
        await queryRows<{ open: number; exploited: number; malware: number }>(
          this.db,
          sql,
          filter.values.all,
        )
      )[0] ?? { open: 0, exploited: 0, malware: 0 }
    );
  }

  async changesSince(time: Date): Promise<ExposureChanges> {
    const filter = this.flawFilter();
    const since = filter.value(time);
    const summary = (where: string): string => `json_build_object(
      'count', (SELECT count(*) FROM posture.flaws flaw WHERE ${where}),
      'most_urgent', ARRAY(SELECT id FROM posture.flaws flaw WHERE ${where} ORDER BY priority DESC, id DESC LIMIT 5))`;
    const sql = `SELECT ${summary(`${filter.sql} AND first_seen >= ${since}`)} AS opened,
      ${summary(`account_id = $1 AND resolved_at >= ${since}`)} AS resolved`;
    return (
      await queryRows<ExposureChanges>(this.db, sql, filter.values.all)
    )[0] as ExposureChanges;
  }
}

export async function coverageOf(
  db: EntityManager,
  accountId: string,
  assetId?: string,
): Promise<Coverage> {
  const sql = `
    SELECT assets, assets - count AS assets_without_components, assets_pending, unchecked_components
    FROM (SELECT count(*)::int AS assets FROM posture.assets WHERE account_id = $1 AND id = coalesce($2, id)) every, (
      SELECT count(*)::int, count(*) FILTER (WHERE stale)::int AS assets_pending,
        coalesce(sum(unchecked), 0)::int AS unchecked_components
      FROM posture.match_states WHERE account_id = $1 AND asset_id = coalesce($2, asset_id)) matched`;
  return (await queryRows<Coverage>(db, sql, [accountId, assetId]))[0] as Coverage;
}
