import autocannon from 'autocannon';
import { waitFor } from '../servers/process.js';

const FLOOD_SECONDS = 10;

/** No process may pass the smallest memory limit that the chart sets. */
const MAX_MEGABYTES = 768;

const code = 'total = total + 1\n'.repeat(50_000);

/** All of each goes to one gateway, with the default limits. */
export const FLOODS = {
  'overload:reads': { connections: 3000, path: '/api/v1/intel/live?limit=50' },
  'overload:uploads': {
    connections: 400,
    path: '/api/vibe-code/scan',
    method: 'POST',
    body: Buffer.from(JSON.stringify({ code, language: 'python' })),
  },
};

export async function flood({ path, ...options }, { replicas, users }) {
  const [account] = users.accounts;
  const gateway = replicas.find(({ name }) => name === 'gateway');
  const peaks = {};
  const sampler = setInterval(() => {
    for (const one of replicas) peaks[one.name] = Math.max(peaks[one.name] ?? 0, one.megabytes());
  }, 1000);
  const { statusCodeStats, errors } = await autocannon({
    ...options,
    url: gateway.url + path,
    headers: account.headers,
    duration: FLOOD_SECONDS,
    timeout: 60,
  });
  clearInterval(sampler);

  const endedAt = performance.now();
  const works = async () => (await account('GET', '/api/v1/intel/live')).status === 200;
  await waitFor('an answer after the flood', works, 10);
  const recovery = Number(((performance.now() - endedAt) / 1000).toFixed(1));

  const { 200: served, 503: shed, ...others } = statusCodeStats;
  const [largest, megabytes] = Object.entries(peaks).sort((a, b) => b[1] - a[1])[0];
  const problems = [
    !shed && 'Nothing was shed, so this was no overload.',
    !served && 'Nothing was served.',
    errors > 0 && `${errors} connections broke.`,
    Object.keys(others).length > 0 && `Other statuses: ${Object.keys(others)}`,
    megabytes > MAX_MEGABYTES && `${largest} took ${Math.round(megabytes)} MB.`,
  ];
  const figures = {
    served: served?.count,
    shed: shed?.count,
    recovery,
    'gateway MB': Math.round(peaks.gateway),
    [`${largest} MB`]: Math.round(megabytes),
  };
  return { figures, problems: problems.filter(Boolean) };
}
