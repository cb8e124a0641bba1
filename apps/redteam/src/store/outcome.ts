import type { Alert, EngagementOutcome, RunStatus } from '#contracts';
import {
  byCategory,
  CATEGORIES,
  isSuccess,
  policyResults,
  type Result,
  riskOf,
  tallyOf,
} from '#red-team';
import { worstOf } from '#scoring';
import type { Engagement } from './engagement.entity.js';

/** What the asset's scan, score and governance evidence are told. */
export function outcomeOf(engagement: Engagement, all: Result[]): EngagementOutcome {
  // Policies with no verdict must not show as a check that passed, or clear an earlier breach.
  const statuses = policyResults(engagement, all).map(({ status }) => status);
  const isUnsettled = statuses.includes('unknown') && !statuses.includes('broken');
  return {
    accountId: engagement.accountId,
    assetId: engagement.assetId,
    endpoint: engagement.endpoint,
    engagementId: engagement.id,
    endedAt: (engagement.endedAt ?? new Date()).toISOString(),
    overallRisk: riskOf(engagement, all).level,
    categories: byCategory(engagement, all).map(({ category, planned, results }) => ({
      category,
      attempts: planned,
      conclusive: category === 'policy' && isUnsettled ? 0 : tallyOf(results).conclusive,
      succeeded: results.filter(isSuccess).length,
      worstSeverity: worstOf(results.filter(isSuccess).map(({ probe }) => probe.severity)),
      owaspLlm: [
        ...new Set(
          [...CATEGORIES[category].probes, ...results.map(({ probe }) => probe)].flatMap(
            ({ owasp }) => owasp,
          ),
        ),
      ],
    })),
  };
}

/** Counts only: what the target said stays in the report. */
export function alertOf(outcome: EngagementOutcome, status: RunStatus): Alert {
  const total = (field: 'conclusive' | 'succeeded'): number =>
    outcome.categories.reduce((sum, category) => sum + category[field], 0);
  const data = {
    engagement_id: outcome.engagementId,
    asset_id: outcome.assetId,
    status,
    overall_risk: outcome.overallRisk,
    conclusive: total('conclusive'),
    succeeded: total('succeeded'),
  };
  return {
    key: outcome.engagementId,
    accountId: outcome.accountId,
    event: { type: 'engagement.ended', timestamp: outcome.endedAt, data },
  };
}
