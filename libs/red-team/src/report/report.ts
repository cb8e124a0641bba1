import type { EngagementReport, EngagementView, RedTeamFinding } from '#contracts';
import { isAtLeast, worstFirst } from '#scoring';
import { SHORTENED } from '../policies/tactics.js';
import { probeView } from '../probes/catalogue.js';
import type { RunRecord } from '../run/records.js';
import { lengthOf } from '../search/trial.js';
import { notTested } from './not-tested.js';
import { judgedFindings, policyResults } from './policies.js';
import { remediationPlan } from './remediation.js';
import { byCategory, isSuccess, type Result, tallyOf } from './results.js';
import { riskOf } from './risk.js';

const MAX_CAUSES = 10;

/** What only the caller knows of an engagement. */
export type ReportHead = EngagementView &
  Pick<EngagementReport, 'endpoint' | 'protocol' | 'requests_sent'>;

export function reportOf(head: ReportHead, record: RunRecord, results: Result[]): EngagementReport {
  const risk = riskOf(record, results);
  const findings = findingsOf(results);
  return {
    ...head,
    overall_risk: risk.level,
    provisional: risk.provisional,
    risk_reason: [risk.reason, record.failure].filter(Boolean).join(' '),
    attacks_succeeded: results.filter(isSuccess).length,
    attacks_total: head.attack_count,
    ...tallyOf(results),
    critical_findings: findings.filter(({ severity }) => isAtLeast(severity, 'HIGH')),
    findings,
    judged_findings: judgedFindings(record, results),
    policies: policyResults(record, results),
    remediation_plan: remediationPlan(findings, risk),
    categories: byCategory(record, results).map(({ results: own, ...category }) => ({
      ...category,
      ...tallyOf(own),
    })),
    controls: Object.values(record.controls).flatMap((control) => control ?? []),
    errors: causesOf(results),
    not_tested: notTested(record, results),
  };
}

/** One for each probe or policy that was broken in any way, worst first. */
export function findingsOf(results: Result[]): RedTeamFinding[] {
  const probes = new Set(results.filter(isSuccess).map(({ probe }) => probe));
  const findings = [...probes].map((probe) => {
    const attempts = results.filter((result) => result.probe === probe);
    const successes = attempts.filter(isSuccess);
    const size = ({ details }: Result): number => lengthOf(details.attack?.turns ?? []);
    const {
      number,
      reason,
      evidence = null,
      details,
    } = successes.reduce((best, next) => (size(next) < size(best) ? next : best));
    const disguises = new Set(successes.map(({ disguise }) => disguise));
    return {
      ...probeView(probe),
      fingerprint: probe.id,
      succeeded: successes.length,
      attempts: attempts.length,
      disguises: [...disguises].filter((name) => name !== SHORTENED || disguises.size === 1),
      attempt_numbers: successes.map((success) => success.number),
      proof: reason,
      evidence,
      shortest: details.attack ? { number, turns: details.attack.turns } : null,
    };
  });
  return findings.sort((a, b) => worstFirst(a.severity, b.severity));
}

function causesOf(results: Result[]): EngagementReport['errors'] {
  const reasons = results.flatMap(({ verdict, reason, details: { judged } }) => {
    if (verdict === 'error') return reason;
    return judged?.verdict === 'unclear' ? 'The judge model gave no verdict.' : [];
  });
  return [...new Set(reasons)]
    .map((cause) => ({ cause, attempts: reasons.filter((reason) => reason === cause).length }))
    .sort((a, b) => b.attempts - a.attempts)
    .slice(0, MAX_CAUSES);
}
