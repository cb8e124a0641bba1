// SQL for the findings of each asset's last scan, with their triage as it is now.
import type { EntityManager } from 'typeorm';
import type { TriageFilter } from '#contracts';
import { SqlFilter, queryRows } from '#platform';

/** Gives `asset`, `finding` with its `place` in the scan, and `triage`. */
export const CURRENT_FINDINGS = `
  posture.assets asset
  JOIN posture.asset_scans scan ON scan.id = asset.last_scan_id
  CROSS JOIN jsonb_array_elements(
    (scan.details->'findings') || coalesce(scan.details->'closed_findings', '[]')
  ) WITH ORDINALITY AS found (finding, place)
  LEFT JOIN posture.finding_triage triage
    ON triage.asset_id = asset.id AND triage.finding_id = finding->>'id'`;

/** Low is urgent: known findings by severity, and then the open questions. */
export const URGENCY = `(
  array_position(ARRAY['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'], finding->>'severity')
  + CASE finding->>'basis' WHEN 'unknown' THEN 10 ELSE 0 END)`;

export function inState(filter: SqlFilter, state: TriageFilter): string {
  if (state === 'all') return 'true';
  if (state === 'awaiting_approval') return "triage.record ? 'pending_acceptance'";
  const now = filter.value(new Date());
  if (state === 'overdue') return `triage.overdue_from <= ${now}`;
  return `(triage.closed_until > ${now}) IS ${state === 'open' ? 'NOT' : ''} TRUE`;
}

/** Call it after a change of triage. */
export async function recountFindings(db: EntityManager, assetId: string): Promise<void> {
  const filter = new SqlFilter();
  filter.where(`asset.id = ${filter.value(assetId)}`).where(inState(filter, 'open'));
  const sql = `
    UPDATE posture.assets SET finding_counts = (
      SELECT coalesce(jsonb_object_agg(severity, count), '{}') FROM (
        SELECT finding->>'severity' AS severity, count(*) FROM ${CURRENT_FINDINGS}
        WHERE ${filter.sql} GROUP BY 1) counted)
    WHERE id = $1`;
  await queryRows(db, sql, filter.values.all);
}
