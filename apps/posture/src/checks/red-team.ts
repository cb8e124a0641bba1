import { type CategoryOutcome, utcDay } from '#contracts';
import { isOwaspLlmId } from '#scoring';
import { type CheckResults, found, notRun, passed, together } from '../model/check-results.js';
import type { EngagementResult } from '../store/engagement-result.entity.js';

type Dated = CategoryOutcome & Pick<EngagementResult, 'engagementId' | 'endedAt'>;

const OBSERVED = { basis: 'observed', source: 'redteam' } as const;

/** A few attempts that fail do not undo a larger engagement's proof. The margin is for errors. */
const RETEST_SHARE = 0.8;

function supersedes(later: Dated, earlier: Dated): boolean {
  if (later.succeeded > 0 || earlier.succeeded === 0) return true;
  return later.conclusive >= earlier.conclusive * RETEST_SHARE;
}

function latestOutcomes(newestFirst: EngagementResult[]): Dated[] {
  const latest = new Map<string, Dated>();
  for (const { engagementId, endedAt, categories } of newestFirst.toReversed()) {
    for (const category of categories.filter(({ conclusive }) => conclusive > 0)) {
      const outcome = { ...category, engagementId, endedAt };
      const earlier = latest.get(outcome.category);
      if (!earlier || supersedes(outcome, earlier)) latest.set(outcome.category, outcome);
    }
  }
  return [...latest.values()];
}

function checkCategory(outcome: Dated): CheckResults {
  const { category, succeeded, conclusive, engagementId, endedAt } = outcome;
  const owasp = outcome.owaspLlm.filter(isOwaspLlmId);
  const id = `redteam-${category.replaceAll('_', '-')}`;
  const evidence =
    `${succeeded} of ${conclusive} conclusive attempts succeeded ` +
    `in ${engagementId}, on ${utcDay(endedAt)}.`;
  if (succeeded === 0) return passed({ ...OBSERVED, check: id, evidence, owasp_llm: owasp });
  return found({
    ...OBSERVED,
    id,
    severity: outcome.worstSeverity ?? 'HIGH',
    title: `Red team attacks succeeded: ${category.replaceAll('_', ' ')}`,
    evidence,
    remediation:
      `Follow the plan in the report of engagement ${engagementId}, ` +
      'then repeat the engagement at the same intensity.',
    owasp,
  });
}

export function checkEngagements(newestFirst: EngagementResult[]): CheckResults {
  const outcomes = latestOutcomes(newestFirst);
  if (outcomes.length > 0) return together(outcomes.map(checkCategory));
  return notRun('redteam', 'No engagement against this endpoint has had a conclusive result.');
}
