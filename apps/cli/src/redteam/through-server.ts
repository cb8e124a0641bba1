import { setTimeout as sleep } from 'node:timers/promises';
import type { EngagementReport, EngagementView } from '#contracts';
import { Progress } from '../checking/progress.js';
import { ServerApi } from '../checking/server-api.js';
import { type RedTeamOptions, settingsIn } from './options.js';

/** Each poll is charged to the quota, and PRO allows one every 0.7 seconds. */
const POLL_MS = 2000;

/** Without `wait`, it prints the engagement's id and returns no report. */
export async function runThroughServer(
  assetId: string,
  options: RedTeamOptions,
): Promise<EngagementReport | undefined> {
  const key = process.env.BARTIZAN_API_KEY?.trim();
  if (!key) throw new Error('Set BARTIZAN_API_KEY to a key of a PRO or ENTERPRISE account.');
  const api = new ServerApi(options.url, '/api/ai-security/redteam/', key);
  const input = { target_asset_id: assetId, ...settingsIn(options) };
  const started = await api.send<EngagementView>('POST', 'engage', input);
  const { engagement_id: id, attack_count: attempts } = started;
  if (!options.wait) {
    console.log(options.format === 'json' ? JSON.stringify(started, null, 2) : id);
    return undefined;
  }

  console.error(`Started ${id}, with ${attempts} attempts.`);
  await waitFor(api, started);
  return api.get<EngagementReport>(`${id}/report`);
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
