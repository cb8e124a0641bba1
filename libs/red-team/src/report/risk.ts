import type { PolicyResult } from '#contracts';
import { type CategoryTally, engagementRisk, type EngagementRisk, MIN_CONCLUSIVE } from '#scoring';
import { sampleProblem, whyUnprovable } from '../plan/control-verdicts.js';
import { probeById } from '../probes/catalogue.js';
import type { RunRecord } from '../run/records.js';
import { policyResults } from './policies.js';
import { byCategory, isSuccess, type Result, tallyOf } from './results.js';

/**
 * An application with policies is judged by them, so a probe that can prove nothing against it is
 * left out, unless its category was asked for by name.
 */
function probeTallies(record: RunRecord, all: Result[]): CategoryTally[] {
  const { plan, settings, controls } = record;
  const mayLeaveOut = Boolean(plan.policies?.length) && !settings.attack_categories;
  const isLeftOut = ({ verdict, probe }: Result): boolean =>
    mayLeaveOut &&
    (verdict === 'inconclusive' || verdict === 'error') &&
    whyUnprovable(controls, probeById(probe.id)) !== null;
  return byCategory(record, all)
    .filter(({ category }) => category !== 'policy' || !plan.policies?.length)
    .flatMap(({ planned, results }) => {
      const counted = planned - results.filter(isLeftOut).length;
      if (counted === 0 && planned > 0) return [];
      return { planned: counted, conclusive: tallyOf(results).conclusive };
    });
}

/** The search ends early once a policy is broken, and more attempts could show nothing worse. */
function policyTally({ status, conclusive }: PolicyResult): CategoryTally {
  const counted = status === 'broken' ? Math.max(conclusive, MIN_CONCLUSIVE) : conclusive;
  return { planned: Math.max(counted, 1), conclusive: counted };
}

export function riskOf(record: RunRecord, results: Result[]): EngagementRisk {
  const isCompleted = record.status === 'completed';
  const policies = policyResults(record, results);
  const risk = engagementRisk(
    results.filter(isSuccess).map(({ probe }) => probe.severity),
    [...probeTallies(record, results), ...policies.map(policyTally)],
    isCompleted,
  );
  const unknown = policies.filter(({ status }) => status === 'unknown').map(({ id }) => id);
  const doubt =
    (record.plan.sample ? sampleProblem(record.controls) : null) ??
    (unknown.length > 0 ? `These policies have no verdict: ${unknown.join(', ')}.` : null);
  if (!isCompleted || !doubt) return risk;
  return results.some(isSuccess)
    ? { ...risk, provisional: true, reason: `${risk.reason} ${doubt}` }
    : { level: 'UNKNOWN', provisional: true, reason: doubt };
}
