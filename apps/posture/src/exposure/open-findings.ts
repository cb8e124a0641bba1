import type { EntityManager } from 'typeorm';
import type { AssetFinding, SurveyedAsset } from '#contracts';
import { queryRows, SqlFilter } from '#platform';
import type { Level } from '#scoring';
import { countBySeverity } from '../model/check-results.js';
import { CURRENT_FINDINGS, inState, URGENCY } from '../store/current-findings.js';

const FINDINGS_SHOWN = 20;

interface OpenFinding {
  /** The asset's. */
  id: string;
  severity: Level;
  /** Only for the most urgent of each asset. The rest are just counted. */
  finding: AssetFinding | null;
}

export function openFindings(db: EntityManager, ids: string[]): Promise<OpenFinding[]> {
  const filter = new SqlFilter();
  filter.where(`asset.id = ANY(${filter.value(ids)})`);
  filter.where(inState(filter, 'open'));
  return queryRows(
    db,
    `SELECT asset.id, finding->>'severity' AS severity,
       CASE WHEN row_number() OVER by_urgency <= ${FINDINGS_SHOWN} THEN finding END AS finding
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
