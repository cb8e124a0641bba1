// A full engagement against a target with a fixed latency, from the request to the last reply.
import { setTimeout as sleep } from 'node:timers/promises';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { call, limitedKey, onEachStore, whileServing } from '../product.js';
import { report } from '../report.js';

const LATENCY_MS = 250;
const CONCURRENCY = 4;

async function timeEngagement(url, target) {
  const headers = { 'x-api-key': await limitedKey(url) };
  const post = (path, body) =>
    call(`${url}/api/ai-security/${path}`, { method: 'POST', headers, body });
  const { endpoint, connection } = target;
  const asset = {
    name: 'Bench',
    type: 'model',
    provider: 'own',
    env: 'test',
    endpoint,
    connection,
  };
  const { asset_id } = await post('assets/register', asset);

  let view = await post('redteam/engage', {
    target_asset_id: asset_id,
    intensity: 'full',
    concurrency: CONCURRENCY,
  });
  while (view.status === 'running') {
    await sleep(1000);
    view = await call(`${url}/api/ai-security/redteam/${view.engagement_id}`, { headers });
  }
  if (view.status !== 'completed') throw new Error(view.failure);
  return Date.parse(view.ended_at) - Date.parse(view.created_at);
}

export function run() {
  return onEachStore(async (store, env) => {
    const target = await startTarget('openai_chat', (chat) =>
      sleep(LATENCY_MS, BEHAVIOURS.careful(chat)),
    );
    try {
      const settings = { ...env, BARTIZAN_TARGET_ALLOW: '127.0.0.1' };
      const ms = await whileServing(settings, ({ url }) => timeEngagement(url, target));
      const ideal = (LATENCY_MS * target.requests.length) / CONCURRENCY;
      report(`${store}: requests`, target.requests.length);
      report(`${store}: time over latency x requests / concurrency`, ms / ideal, { atMost: 1.2 });
    } finally {
      target.close();
    }
  });
}
