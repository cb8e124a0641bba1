// SQL for the findings of each asset's last scan, with their triage as it is now.
import type { TriageFilter } from '#contracts';
import type { SqlFilter } from '#platform';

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
  const now = filter.value(new Date());
  if (state === 'overdue') return `triage.overdue_from <= ${now}`;
  return `(triage.closed_until > ${now}) IS ${state === 'open' ? 'NOT' : ''} TRUE`;
}
