import { setTimeout as sleep } from 'node:timers/promises';
import type { EngagementReport, EngagementView } from '#contracts';
import { isAtLeast, type Level } from '#scoring';
import { ServerApi } from '../checking/server-api.js';
import { Progress } from '../checking/progress.js';
import { describeEngagement } from './report.js';

export interface RedTeamOptions {
  url: string;
  categories?: string;
  intensity: string;
  seed?: string;
  wait?: boolean;
  failOn?: Level;
  format: 'text' | 'json';
}

/** Each poll is charged to the quota, and PRO allows one every 0.7 seconds. */
const POLL_MS = 2000;

/** Returns the exit code. */
export async function runRedTeam(assetId: string, options: RedTeamOptions): Promise<number> {
  const key = process.env.BARTIZAN_API_KEY?.trim();
  if (!key) throw new Error('Set BARTIZAN_API_KEY to a key of a PRO or ENTERPRISE account.');
  const api = new ServerApi(options.url, '/api/ai-security/redteam/', key);
  const started = await api.send<EngagementView>('POST', 'engage', {
    target_asset_id: assetId,
    attack_categories: options.categories?.split(','),
    intensity: options.intensity,
    seed: options.seed,
  });
  const { engagement_id: id, attack_count: attempts } = started;
  const asJson = options.format === 'json';
  if (!options.wait) {
    console.log(asJson ? JSON.stringify(started, null, 2) : id);
    return 0;
  }

  console.error(`Started ${id}, with ${attempts} attempts.`);
  await waitFor(api, started);
  const report = await api.get<EngagementReport>(`${id}/report`);
  console.log(asJson ? JSON.stringify(report, null, 2) : describeEngagement(report));
  return passes(report, options.failOn) ? 0 : 1;
}

async function waitFor(api: ServerApi, started: EngagementView): Promise<void> {
  const progress = new Progress();
  for (let view = started; view.status === 'running';) {
    const { done, total } = view.progress;
    progress.show(() => `${done} of ${total} attempts, about ${view.eta_seconds} s left`);
    await sleep(POLL_MS);
    view = await api.get<EngagementView>(view.engagement_id);
  }
  progress.clear();
}

/** A gate is not passed on too little evidence, even if what was found is below its level. */
function passes(report: EngagementReport, failOn: Level | undefined): boolean {
  if (!failOn) return report.status === 'completed';
  if (report.overall_risk === 'UNKNOWN' || report.provisional) return false;
  return !report.findings.some(({ severity }) => isAtLeast(severity, failOn));
}
