import { type AspmReport, type Caller, callerHasTier } from '#contracts';
import type { ReportData } from './report-data.js';

const MAX_LISTED = 100;

export function aspmReport({ header, estate, posture }: ReportData, caller: Caller): AspmReport {
  const { scores, scanned, risks } = estate;
  return {
    ...header,
    assets_total: scores.count,
    assets_scanned: scanned,
    overall_posture: posture,
    findings_withheld: caller.kind === 'account' && !callerHasTier(caller, 'PRO'),
    finding_counts: estate.findingCounts,
    critical_findings: risks.filter(({ severity }) => severity === 'CRITICAL').slice(0, MAX_LISTED),
    open_risks: risks.filter(({ severity }) => severity !== 'CRITICAL').slice(0, MAX_LISTED),
    zero_trust_anomalies: estate.anomalies,
  };
}
