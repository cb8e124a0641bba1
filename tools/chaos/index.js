// Breaks the product under load, on a Postgres and Redis that it starts itself.
// `npm run chaos -- kill redis:restart` runs only those scenarios, and `--list` names them all.
import { setTimeout as sleep } from 'node:timers/promises';
import { Postgres } from '#testing/servers/postgres.js';
import { main } from '#testing/servers/process.js';
import { RedisServer } from '#testing/servers/redis.js';
import { Balancer } from './balancer.js';
import { startReplicas } from './cluster.js';
import { FAULTS } from './faults.js';
import { Load } from './load.js';
import { flood, FLOODS } from './overload.js';
import { SECURED } from './secured.js';
import { createUsers } from './users.js';
import { judgeAnswers, judgeStored } from './verdict.js';

/** Long enough for writes and jobs to be under way when the fault comes. */
const LEAD_IN_MS = 6300;

const SCENARIOS = [SECURED, FAULTS, FLOODS].flatMap(Object.keys);

function scenariosOf(word) {
  const names = SCENARIOS.filter((name) => name === word || name.startsWith(`${word}:`));
  if (names.length === 0) throw new Error(`There is no scenario ${word}. See --list.`);
  return names;
}

async function startWorld() {
  console.log('Starting Postgres, Redis and two replicas of everything...');
  const [postgres, redis] = [await Postgres.create(), await RedisServer.create()];
  const replicas = await startReplicas(postgres, redis);
  const gateways = replicas.filter(({ name }) => name === 'gateway');
  const users = await createUsers(new Balancer(gateways.map(({ url }) => url)));
  return { postgres, redis, replicas, users };
}

async function underLoad({ cause, mayFail, mustFail }, world) {
  const load = new Load(world.users);
  await sleep(LEAD_IN_MS);
  await cause({ ...world, load });
  const returnedAt = performance.now();
  await load.untilCalm();
  const results = await load.stop();
  const answers = judgeAnswers(results, { mayFail, mustFail, returnedAt });
  const stored = await judgeStored(results, world.users.admin, returnedAt);
  return {
    figures: { ...answers.figures, ...stored.figures },
    problems: [...answers.problems, ...stored.problems],
  };
}

function report(name, { figures, problems }) {
  const line = Object.entries(figures).map((entry) => entry.join(' '));
  console.log(`${problems.length > 0 ? 'FAIL' : 'ok  '} ${name.padEnd(20)} ${line.join(', ')}`);
  for (const problem of problems) console.log(`       ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}

/** What the replicas have logged since this was last called, each kind of line once. */
function takeLogs({ replicas }) {
  const lines = replicas.flatMap(({ id, program }) => {
    const entries = program.output.match(/^\{"level".*\}$/gm) ?? [];
    program.output = '';
    return entries.map(JSON.parse).map(({ msg, err }) => `${id}: ${msg}: ${err?.message}`);
  });
  return [...new Set(lines)];
}

await main(async () => {
  const words = process.argv.slice(2);
  if (words.includes('--list')) return console.log(SCENARIOS.join('\n'));

  let world;
  for (const name of words.length > 0 ? words.flatMap(scenariosOf) : SCENARIOS) {
    if (name in SECURED) {
      report(name, await SECURED[name]());
      continue;
    }
    world ??= await startWorld();
    const run = name in FLOODS ? flood(FLOODS[name], world) : underLoad(FAULTS[name], world);
    const verdict = await run;
    report(name, verdict);
    const crashed = world.replicas.find(({ program }) => program.hasEnded);
    if (crashed) throw new Error(`${crashed.id} crashed:\n${crashed.program.output.slice(-4000)}`);
    const logs = takeLogs(world);
    if (verdict.problems.length > 0) console.log(logs.join('\n'));
  }
  await world?.postgres.stop();
});
