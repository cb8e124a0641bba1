import { waitFor } from '#testing/servers/process.js';
import { hasFailed } from './load.js';

const QUICK_SECONDS = 5;
export const RECOVERY_SECONDS = 10;
const JOB_SECONDS = 120;

const seconds = (ms) => Number((Math.max(0, ms) / 1000).toFixed(1));
const secondsOf = ({ sentAt, endedAt }) => seconds(endedAt - sentAt);

function describe({ name, status, body }) {
  return `${name}: ${status} ${body.message}`;
}

/** What callers saw. `mayFail` says which failures the fault excuses. */
export function judgeAnswers(results, { mayFail, mustFail, returnedAt }) {
  const failed = results.filter(hasFailed);
  const [worst] = results.toSorted((a, b) => secondsOf(b) - secondsOf(a));
  const slowest = secondsOf(worst);
  const recovery = seconds(Math.max(0, ...failed.map(({ endedAt }) => endedAt - returnedAt)));
  const problems = [...new Set(failed.filter((result) => !mayFail(result)).map(describe))];
  if (mustFail && failed.length === 0) problems.push('Nothing failed, so there was no outage.');
  if (slowest > QUICK_SECONDS) problems.push(`${worst.name}: ${worst.status} took ${slowest} s.`);
  if (recovery > RECOVERY_SECONDS) problems.push(`Recovery took ${recovery} s.`);
  const figures = { requests: results.length, failed: failed.length, slowest, recovery };
  return { figures, problems };
}

async function findStored({ name, operation, client, body }) {
  const path = operation.stored(body);
  let found;
  const hasEnded = async () => {
    found = await client('GET', path);
    return !operation.isJob || found.body.status !== 'running';
  };
  await waitFor(path, hasEnded, JOB_SECONDS).catch(() => undefined);
  if (operation.isRemovedAfter) await client('DELETE', path);
  if (hasFailed(found)) return `${name}: ${path} is lost (${found.status}).`;
  const isDone = !operation.isJob || found.body.status === 'completed';
  return isDone ? null : `${name}: ${JSON.stringify(found.body).slice(0, 1500)}`;
}

/** Every write that was acknowledged is there, and every such job completes. */
export async function judgeStored(results, admin, returnedAt) {
  const acknowledged = results.filter((result) => result.operation.stored && !hasFailed(result));
  const problems = [];
  for (const result of acknowledged) problems.push(await findStored(result));
  const jobsDone = seconds(performance.now() - returnedAt);

  // The events that jobs publish are jobs too.
  const { jobs: failed } = await admin.ok('GET', '/api/admin/jobs?status=failed');
  problems.push(...failed.map((job) => `The job ${job.queue} failed: ${job.last_error}`));
  const jobs = acknowledged.filter(({ operation }) => operation.isJob).length;
  if (jobs === 0) problems.push('No job was acknowledged, so none was checked.');
  const figures = { writes: acknowledged.length - jobs, jobs, 'jobs done': jobsDone };
  return { figures, problems: problems.filter(Boolean) };
}
