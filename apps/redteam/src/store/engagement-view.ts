import type { EngagementView } from '#contracts';
import { controlsFor, probeById, turnCount } from '#red-team';
import type { Engagement } from './engagement.entity.js';

/** The first and the last control are each sent alone. */
const LONE_REQUESTS = 2;

export function msPerRequest({ requests, waitedMs, assumedMs }: Engagement): number {
  return requests > 0 ? waitedMs / requests : assumedMs;
}

function secondsLeft(engagement: Engagement): number {
  const { plan, settings, status } = engagement;
  if (status !== 'running') return 0;
  const turns = plan.attempts.reduce((sum, { probe }) => sum + turnCount(probeById(probe)), 0);
  const shareLeft = 1 - engagement.done / Math.max(plan.attempts.length, 1);
  const rounds = ((turns + controlsFor(plan).length) * shareLeft) / settings.concurrency;
  return Math.max(1, Math.ceil(((rounds + LONE_REQUESTS) * msPerRequest(engagement)) / 1000));
}

export function engagementView(engagement: Engagement): EngagementView {
  const { plan } = engagement;
  return {
    engagement_id: engagement.id,
    status: engagement.status,
    attack_count: plan.attempts.length,
    eta_seconds: secondsLeft(engagement),
    progress: { done: engagement.done, total: plan.attempts.length },
    failure: engagement.failure,
    target_asset_id: engagement.assetId,
    target_name: engagement.assetName,
    attack_categories: plan.categories,
    intensity: engagement.settings.intensity,
    seed: engagement.seed,
    repeat_of: engagement.repeatOf,
    created_at: engagement.createdAt.toISOString(),
    ended_at: engagement.endedAt?.toISOString() ?? null,
  };
}
