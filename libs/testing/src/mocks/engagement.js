// An engagement in this process, through the real client, plan, judges and report.
import { RunSettings, Policies, Sample, secretsOf } from '#contracts';
import {
  attemptView,
  Conversations,
  EngagementFailed,
  EngagementRun,
  makePlan,
  MemoryStore,
  reportOf,
  resultsOf,
  TargetClient,
} from '#red-team';

function conversations(egress, { endpoint, connection, ...more }, timeoutMs) {
  const secrets = secretsOf(endpoint, connection);
  const target = {
    type: 'model',
    systemPrompt: null,
    tools: [],
    endpoint,
    connection,
    secrets,
    ...more,
  };
  return new Conversations(new TargetClient(egress, target, { timeoutMs, retry: true }));
}

export async function engageHere(egress, target, options = {}) {
  const {
    policies = [],
    sample,
    attacker,
    judge,
    earlier,
    seed = 1,
    timeoutMs = 20_000,
    ...chosen
  } = options;
  const talkTo = (one) => one && conversations(egress, one, timeoutMs);
  const main = talkTo(target);
  const settings = { ...new RunSettings(), intensity: 'light', ...chosen };
  const rules = { policies: Policies.parse(policies), sample: sample && Sample.parse(sample) };
  const plan = makePlan(settings, seed, main.stage, { ...rules, earlier });
  const record = { plan, settings, seed, controls: {}, status: 'completed', failure: null };
  const store = new MemoryStore();
  try {
    await new EngagementRun(record, main, store, {
      attacker: talkTo(attacker),
      judge: talkTo(judge),
    }).run();
  } catch (error) {
    if (!(error instanceof EngagementFailed)) throw error;
    Object.assign(record, { status: 'failed', failure: error.message });
  }
  const results = resultsOf(record, store.records);
  const head = {
    status: record.status,
    attack_count: results.length,
    requests_sent: store.requests,
  };
  const attempts = results.map((one) => attemptView(one, store.transcripts.get(one.number)));
  return { ...reportOf(head, record, results), attempts, records: store.records };
}
