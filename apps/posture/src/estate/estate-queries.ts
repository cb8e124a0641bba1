import type { EntityManager } from 'typeorm';
import type { AssetFinding, Estate, OpenRisk, SurveyedAsset } from '#contracts';
import { inSlices, queryRows, SqlFilter } from '#platform';
import { type Level, LEVELS, worstFirst } from '#scoring';
import { countBySeverity } from '../model/check-results.js';
import { withScans } from '../store/asset-batches.js';
import { CURRENT_FINDINGS, inState, URGENCY } from '../store/current-findings.js';

const FINDINGS_SHOWN = 20;
const MAX_RISKS = 200;
/** Each has a finding at least, and a report lists 100 of a kind. */
const RISKIEST_ASSETS = 100;

interface OpenFinding {
  /** The asset's. */
  id: string;
  name: string;
  severity: Level;
  /** Only for the most urgent of each asset. The rest are just counted. */
  finding: AssetFinding | null;
}

export function openFindings(
  db: EntityManager,
  ids: string[],
  shown = FINDINGS_SHOWN,
): Promise<OpenFinding[]> {
  const filter = new SqlFilter();
  filter.where(`asset.id = ANY(${filter.value(ids)})`);
  filter.where(inState(filter, 'open'));
  return queryRows(
    db,
    `SELECT asset.id, asset.name, finding->>'severity' AS severity,
       CASE WHEN row_number() OVER by_urgency <= ${shown} THEN finding END AS finding
     FROM ${CURRENT_FINDINGS} WHERE ${filter.sql}
     WINDOW by_urgency AS (PARTITION BY asset.id ORDER BY ${URGENCY}, place)
     ORDER BY row_number() OVER by_urgency`,
    filter.values.all,
  );
}

export function lastScan(open: OpenFinding[]): SurveyedAsset['last_scan'] {
  const findings = open.flatMap(({ finding }) => finding ?? []);
  return { findings, finding_counts: countBySeverity(open) };
}

const countOf = (level: Level): string => `coalesce((finding_counts->'${level}')::int, 0)`;

const TOTALS = `
  SELECT json_build_object('count', count(*), 'sum', coalesce(sum(score), 0), 'worst', coalesce(min(score), 100),
      'isAnyProvisional', coalesce(bool_or(provisional), false)) AS scores,
    count(last_scan_id)::int AS scanned,
    json_build_object(${LEVELS.map((level) => `'${level}', coalesce(sum(${countOf(level)}), 0)`).join()}) AS "findingCounts"
  FROM posture.assets WHERE account_id = $1`;

type Totals = Pick<Estate, 'scores' | 'scanned' | 'findingCounts'>;

export async function assetTotals(db: EntityManager, accountId: string): Promise<Totals> {
  return (await queryRows<Totals>(db, TOTALS, [accountId]))[0] as Totals;
}

export async function countUnscanned(
  db: EntityManager,
  { ids, at }: { ids: string[]; at: string | null },
): Promise<number> {
  if (ids.length === 0) return 0;
  const sql =
    'SELECT FROM posture.assets WHERE id = ANY($1) AND (last_scanned_at > $2) IS NOT TRUE';
  return (await queryRows(db, sql, [ids, at])).length;
}

/** The worst open findings, from the assets that have the worst. */
export async function worstRisks(db: EntityManager, accountId: string): Promise<OpenRisk[]> {
  const sql = `
    SELECT id FROM posture.assets WHERE account_id = $1 AND last_scan_id IS NOT NULL
    ORDER BY ${LEVELS.map((level) => `${countOf(level)} DESC`).join()}, position LIMIT ${RISKIEST_ASSETS}`;
  const ids = (await queryRows<{ id: string }>(db, sql, [accountId])).map(({ id }) => id);
  const shown = Math.max(FINDINGS_SHOWN, Math.ceil(MAX_RISKS / Math.max(1, ids.length)));
  const risks: OpenRisk[] = [];
  for await (const some of inSlices(await withScans(db, { ids }))) {
    for (const { id, name, finding } of await openFindings(db, some, shown)) {
      if (!finding) continue;
      const { severity, provisional, basis, title, remediation } = finding;
      risks.push({
        asset_id: id,
        asset_name: name,
        severity,
        provisional,
        basis,
        title,
        remediation,
      });
    }
  }
  return risks.sort((a, b) => worstFirst(a.severity, b.severity)).slice(0, MAX_RISKS);
}

/** By account, those of the flaws that its assets have. */
export async function accountsWith(
  db: EntityManager,
  ids: string[],
): Promise<Record<string, string[]>> {
  const sql = `
    SELECT account_id AS account, array_agg(id) AS ids FROM posture.flaws
    WHERE resolved_at IS NULL AND id = ANY($1) GROUP BY account_id`;
  const rows = await queryRows<{ account: string; ids: string[] }>(db, sql, [ids]);
  return Object.fromEntries(rows.map((row) => [row.account, row.ids]));
}
