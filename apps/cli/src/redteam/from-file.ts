// Runs an engagement in this process, and keeps it in memory.
import { randomInt } from 'node:crypto';
import { dirname } from 'node:path';
import type { Transcript } from '#contracts';
import { Egress, hostOf, newId, Settings } from '#platform';
import {
  attemptView,
  Conversations,
  EngagementFailed,
  EngagementRun,
  makePlan,
  MemoryStore,
  mostAttempts,
  type ReportHead,
  reportOf,
  resultsOf,
  type RunRecord,
  stageOf,
  TargetClient,
} from '#red-team';
import { Progress } from '../checking/progress.js';
import type { Config } from './config.js';
import { commandRunner } from './local-command.js';
import type { Participant } from './participant.js';
import type { Run } from './run.js';
import type { SavedRun } from './saved-run.js';

/** Whoever runs the command is its operator, so the hosts that the file names are allowed. */
function egressFor({ target, attacker, judge }: Config): Egress {
  const hosts = [target, attacker, judge].flatMap((one) => {
    if (!one || one.command) return [];
    return [one.endpoint, one.connection.sign_in?.url ?? ''].map((url) =>
      hostOf(new URL(url, one.endpoint)),
    );
  });
  return new Egress(new Settings({ BARTIZAN_TARGET_ALLOW: hosts.join() }));
}

/** Ctrl-C ends the run, which still reports what it has found. */
async function engage(config: Config, record: RunRecord, store: MemoryStore): Promise<void> {
  const egress = egressFor(config);
  const ended = new AbortController();
  const cancel = (): void => ended.abort();
  const limits = { timeoutMs: config.settings.timeout_seconds * 1000, signal: ended.signal };
  const talkTo = (one: Participant): Conversations => {
    const runCommand = one.command
      ? commandRunner(one.command, dirname(config.source.path), limits)
      : undefined;
    return new Conversations(new TargetClient(egress, one, { ...limits, retry: true, runCommand }));
  };
  const { target, attacker, judge } = config;
  const helpers = { attacker: attacker && talkTo(attacker), judge: judge && talkTo(judge) };
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  try {
    await new EngagementRun(record, talkTo(target), store, helpers).run();
    record.status = 'completed';
  } catch (error) {
    if (ended.signal.aborted) record.status = 'cancelled';
    else if (error instanceof EngagementFailed)
      Object.assign(record, { status: 'failed', failure: error.message });
    else throw error;
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel);
    ended.abort();
    await egress.close();
  }
}

function headOf(
  { name, target }: Config,
  record: RunRecord,
  store: MemoryStore,
): Omit<ReportHead, 'created_at' | 'repeat_of'> {
  const { plan, status, failure, seed, settings } = record;
  const done = store.records.length;
  const total = status === 'completed' ? done : Math.max(done, mostAttempts(plan));
  return {
    engagement_id: newId('eng'),
    status,
    attack_count: total,
    eta_seconds: 0,
    progress: { done, total },
    failure,
    target_asset_id: '',
    target_name: name,
    attack_categories: plan.categories,
    intensity: settings.intensity,
    seed,
    ended_at: new Date().toISOString(),
    // A path or a query can hold a credential.
    endpoint: target.command ? 'a local command' : new URL(target.endpoint).origin,
    protocol: target.connection.protocol,
    requests_sent: store.requests,
  };
}

export async function runFromFile(config: Config, replayed?: SavedRun): Promise<Run> {
  const { target, policies, sample } = config;
  const seed = config.settings.seed ?? randomInt(2 ** 31);
  const settings = { ...config.settings, seed };
  const plan = makePlan(settings, seed, stageOf(target), {
    policies,
    sample,
    earlier: replayed?.attempts,
  });
  const record: RunRecord = {
    plan,
    settings,
    seed,
    controls: {},
    status: 'running',
    failure: null,
  };
  const start = {
    created_at: new Date().toISOString(),
    repeat_of: replayed?.engagement_id ?? null,
  };

  const progress = new Progress();
  const store = new MemoryStore(({ records, requests }) =>
    progress.show(
      () => `${records.length} of at most ${mostAttempts(plan)} attempts, ${requests} requests`,
    ),
  );
  await engage(config, record, store);
  progress.clear();

  const results = resultsOf(record, store.records);
  const attempts = results.map((one) =>
    attemptView(one, store.transcripts.get(one.number) as Transcript),
  );
  return {
    ...reportOf({ ...headOf(config, record, store), ...start }, record, results),
    settings,
    attempts,
  };
}
