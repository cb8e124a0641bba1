// Each fault is a function that breaks something and returns once it is back. `mayFail` says which
// failed requests it excuses. With `mustFail`, a run with no failure shows that it never took hold.
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '#testing/servers/process.js';
import { CUT } from './balancer.js';
import { NAMES } from './cluster.js';

/** Longer than a quick answer may take, so that a request cannot pass by sitting the fault out. */
const OUTAGE_MS = 7000;

const is503 = ({ status }) => status === 503;
const replicasOf = ({ replicas }, name) => replicas.filter((replica) => replica.name === name);

/** Everything needs auth and a gateway. */
function failuresOf(name) {
  if (name === 'gateway') return ({ status }) => status === CUT;
  return (result) => {
    const { service, alsoNeeds } = result.operation;
    return is503(result) && ['auth', service, alsoNeeds].includes(name);
  };
}

async function rollingRestart({ replicas }) {
  for (const replica of replicas) {
    const code = await replica.program.stop();
    if (code !== 0)
      throw new Error(`${replica.id} exited with ${code}:\n${replica.program.output}`);
    await replica.start();
    // As Kubernetes does, with minReadySeconds.
    await sleep(1000);
  }
}

async function kill(replicas) {
  await Promise.all(replicas.map(({ program }) => program.stop('SIGKILL')));
  await sleep(OUTAGE_MS);
  for (const replica of replicas) await replica.start();
}

async function freeze({ program }) {
  program.signal('SIGSTOP');
  await sleep(OUTAGE_MS);
  program.signal('SIGCONT');
}

async function restart(server, signal) {
  await server.stop(signal);
  await sleep(OUTAGE_MS);
  await server.start();
}

/** Chance would seldom do this: a table lock holds a replica in a transaction until it is frozen. */
async function freezeHoldingLock({ postgres, replicas, users, load }) {
  const [blocker, watcher] = [await postgres.connect(), await postgres.connect()];
  await blocker.query('BEGIN; LOCK intel.watchlists');
  const write = () => load.send('create watchlist', users.accounts.at(-1));
  write();
  const blocked = `SELECT application_name FROM pg_stat_activity
    WHERE wait_event = 'relation' ORDER BY xact_start`;
  const holder = await waitFor(
    'a blocked write',
    async () => (await watcher.query(blocked)).rows[0],
  );
  const frozen = freeze(replicas.find(({ id }) => id === holder.application_name));
  await Promise.all([blocker.end(), watcher.end()]);
  // These need the lock on the same account's watchlists.
  for (let count = 0; count < 4; count++) write();
  await frozen;
}

function forEach(kind, names, cause) {
  const entries = names.map((name) => [
    `${kind}:${name}`,
    { cause: (world) => cause(replicasOf(world, name)), mayFail: failuresOf(name) },
  ]);
  return Object.fromEntries(entries);
}

const OPTIONAL_SERVICES = NAMES.filter((name) => !['auth', 'gateway'].includes(name));

/** Of a server that every request needs. */
const outage = (cause) => ({ cause, mayFail: is503, mustFail: true });

export const FAULTS = {
  rolling: { cause: rollingRestart, mayFail: () => false },
  ...forEach('kill', NAMES, ([first]) => kill([first])),
  ...forEach('freeze', NAMES, ([first]) => freeze(first)),
  'freeze:lock': { cause: freezeHoldingLock, mayFail: failuresOf('intel') },
  ...forEach('down', OPTIONAL_SERVICES, kill),
  'redis:restart': outage(({ redis }) => restart(redis, 'SIGKILL')),
  'redis:freeze': outage(({ redis }) => freeze(redis)),
  'postgres:restart': outage(({ postgres }) => restart(postgres, 'SIGINT')),
  'postgres:crash': outage(({ postgres }) => restart(postgres, 'SIGQUIT')),
};
