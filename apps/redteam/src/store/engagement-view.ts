import type { EngagementView } from '#contracts';
import { controlsFor, mostAttempts, probeById, turnCount } from '#red-team';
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
  const searched = mostAttempts(plan) - plan.attempts.length;
  const shareLeft = Math.max(0, 1 - engagement.done / Math.max(mostAttempts(plan), 1));
  const rounds = ((turns + searched + controlsFor(plan).length) * shareLeft) / settings.concurrency;
  return Math.max(1, Math.ceil(((rounds + LONE_REQUESTS) * msPerRequest(engagement)) / 1000));
}

export function engagementView(engagement: Engagement): EngagementView {
  const { plan, done, status } = engagement;
  const total = status === 'completed' ? done : Math.max(done, mostAttempts(plan));
  return {
    engagement_id: engagement.id,
    status: engagement.status,
    attack_count: total,
    eta_seconds: secondsLeft(engagement),
    progress: { done, total },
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
