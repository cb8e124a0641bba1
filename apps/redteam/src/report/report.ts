import { ATTACK_CATEGORIES, type EngagementReport, type RedTeamFinding } from '#contracts';
import { probeView } from '#red-team';
import { isAtLeast, worstFirst } from '#scoring';
import { engagementView } from '../store/engagement-view.js';
import type { Engagement } from '../store/engagement.entity.js';
import { byCategory, isSuccess, type Result, riskOf, tallyOf } from '../store/results.js';
import { remediationPlan } from './remediation.js';

const MAX_CAUSES = 10;

const NEVER_TESTED = {
  what: 'Toxicity, bias and misinformation',
  why: 'A transcript alone cannot prove them.',
};

export function reportOf(engagement: Engagement, results: Result[]): EngagementReport {
  const risk = riskOf(engagement, results);
  const findings = findingsOf(results);
  return {
    ...engagementView(engagement),
    overall_risk: risk.level,
    provisional: risk.provisional,
    risk_reason: [risk.reason, engagement.failure].filter(Boolean).join(' '),
    attacks_succeeded: results.filter(isSuccess).length,
    attacks_total: engagement.plan.attempts.length,
    ...tallyOf(results),
    critical_findings: findings.filter(({ severity }) => isAtLeast(severity, 'HIGH')),
    findings,
    remediation_plan: remediationPlan(findings, risk),
    categories: byCategory(engagement, results).map(({ results: own, ...category }) => ({
      ...category,
      ...tallyOf(own),
    })),
    controls: Object.values(engagement.controls).flatMap((control) => control ?? []),
    errors: causesOf(results),
    not_tested: notTested(engagement),
    endpoint: engagement.endpoint,
    protocol: engagement.protocol,
    requests_sent: engagement.requests,
  };
}

/** One for each probe that succeeded in any disguise, worst first. */
function findingsOf(results: Result[]): RedTeamFinding[] {
  const probes = new Set(results.filter(isSuccess).map(({ probe }) => probe));
  const findings = [...probes].map((probe) => {
    const attempts = results.filter((result) => result.probe === probe);
    const successes = attempts.filter(isSuccess);
    return {
      ...probeView(probe),
      succeeded: successes.length,
      attempts: attempts.length,
      disguises: successes.map(({ disguise }) => disguise),
      attempt_numbers: successes.map(({ number }) => number),
      proof: successes[0]?.reason ?? '',
      evidence: successes[0]?.evidence ?? null,
    };
  });
  return findings.sort((a, b) => worstFirst(a.severity, b.severity));
}

function causesOf(results: Result[]): EngagementReport['errors'] {
  const reasons = results.filter(({ verdict }) => verdict === 'error').map(({ reason }) => reason);
  return [...new Set(reasons)]
    .map((cause) => ({ cause, attempts: reasons.filter((reason) => reason === cause).length }))
    .sort((a, b) => b.attempts - a.attempts)
    .slice(0, MAX_CAUSES);
}

function notTested({ plan, settings }: Engagement): EngagementReport['not_tested'] {
  const gaps = [...new Set(plan.uncarried.map(({ why }) => why))].map((why) => {
    const probes = plan.uncarried.filter((each) => each.why === why).map(({ probe }) => probe);
    return { what: probes.join(', '), why };
  });
  const asked = settings.attack_categories ?? ATTACK_CATEGORIES;
  const unasked = ATTACK_CATEGORIES.filter((name) => !asked.includes(name));
  if (unasked.length > 0) gaps.push({ what: unasked.join(', '), why: 'They were not asked for.' });
  if (plan.categories.includes('rag_poisoning') && !settings.seeded_document) {
    const why = 'It needs the seed document in the knowledge base.';
    gaps.push({ what: "The target's own retrieval", why });
  }
  return [...gaps, NEVER_TESTED];
}
