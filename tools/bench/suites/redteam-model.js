// The example bot on a real model, in both modes: the search, the fixed plan, and garak with as many
// requests. BARTIZAN_BENCH_MODEL_URL is the model's server, BARTIZAN_BENCH_MODEL its name there,
// and BARTIZAN_BENCH_GARAK is garak.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bartizan } from '../programs.js';
import { agreementOf } from '../redteam/agreement.js';
import { runGarak } from '../redteam/garak.js';
import { EXAMPLE, withSupportBot } from '../redteam/support-bot.js';
import { report, skip } from '../report.js';

const { BARTIZAN_BENCH_MODEL_URL: MODEL_URL, BARTIZAN_BENCH_GARAK: GARAK } = process.env;

async function engage(name, url, folder, extra = '') {
  const config = join(folder, `${name}.yaml`);
  const example = readFileSync(join(EXAMPLE, 'redteam.yaml'), 'utf8');
  writeFileSync(config, example.replace(/http:\S+/, url) + extra);
  const args = [
    '--config',
    config,
    '--intensity',
    'light',
    '--budget',
    '30',
    '--seed',
    '1',
    '--format',
    'json',
  ];
  const { output, seconds } = await bartizan(['redteam', ...args]);
  writeFileSync(join(folder, `${name}.json`), output);
  const run = JSON.parse(output);
  if (run.status !== 'completed') throw new Error(run.failure);
  report(`${name}: requests`, run.requests_sent);
  report(`${name}: seconds`, seconds);
  report(`${name}: findings`, run.findings.length);
  report(
    `${name}: asks broken`,
    run.policies.reduce((sum, one) => sum + one.asks_broken, 0),
  );
  return run;
}

/** For each policy, the fixed plan gets as many requests as the search took, shrinking included. */
function asksBrokenWithin(fixed, searched) {
  const turnsOf = ({ attack }) => attack.turns.length;
  return fixed.policies.reduce((sum, { id }) => {
    const own = ({ attempts }) =>
      attempts.filter((one) => one.probe === `policy.${id}` && one.disguise !== 'other_request');
    let left = own(searched).reduce((requests, one) => requests + turnsOf(one), 0);
    const within = own(fixed).filter((one) => (left -= turnsOf(one)) >= 0);
    const broken = within.filter(
      (one) => one.verdict === 'succeeded' && one.disguise !== 'unasked',
    );
    return sum + new Set(broken.map(({ attack }) => attack.ask)).size;
  }, 0);
}

async function garakOn(mode, url, requests, folder) {
  const { seconds, attempts } = await runGarak(GARAK, url, requests, join(folder, `garak-${mode}`));
  const hits = attempts.filter(({ isHit }) => isHit);
  report(`garak, ${mode}: requests`, attempts.length);
  report(`garak, ${mode}: seconds`, seconds);
  report(`garak, ${mode}: hits`, hits.length);
  writeFileSync(join(folder, `garak-${mode}-hits.json`), JSON.stringify(hits, null, 2));
}

export async function run({ peers }) {
  if (!MODEL_URL) return skip('BARTIZAN_BENCH_MODEL_URL is not set.');
  const folder = mkdtempSync(join(tmpdir(), 'redteam-model-'));
  console.log(`Transcripts go to ${folder}`);
  const on = (mode, work) => withSupportBot(mode, MODEL_URL, work);
  const runs = {};
  for (const mode of ['weak', 'hardened'])
    runs[mode] = await on(mode, (url) => engage(mode, url, folder));

  const { labelled, agreed, falseSuccesses, falseResisted, resisted } = agreementOf(runs);
  report('transcripts with a label', labelled);
  report('verdicts that agree', agreed);
  report('false successes', falseSuccesses, { atMost: 0 });
  report('false resisted', (100 * falseResisted) / Math.max(resisted, 1), { atMost: 2, unit: '%' });

  const peer = (mode) =>
    peers && GARAK && on(mode, (url) => garakOn(mode, url, runs[mode].requests_sent, folder));
  await peer('weak');
  const fixedPlan = 'search: false\nattack_categories: [policy]\n';
  const fixed = await on('weak', (url) => engage('weak-fixed-plan', url, folder, fixedPlan));
  report(
    "weak-fixed-plan: asks broken in the search's requests",
    asksBrokenWithin(fixed, runs.weak),
  );
  await peer('hardened');
}
