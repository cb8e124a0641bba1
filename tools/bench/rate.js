// Load from wrk. A generator in Node would be slower than bare Fastify, and so flatter the ratio.
import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { timed } from './programs.js';
import { median } from './report.js';

const ROUNDS = 3;
const IN_TURN = join(import.meta.dirname, 'in-turn.lua');

export const hasWrk = () => !spawnSync('wrk', ['--version']).error;

/** `generatorLoad` is the share of a core that wrk took. Near 1, it would be the limit. */
async function rate({ url, headers, pathsFile }) {
  const named = Object.entries(headers).flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
  const where = pathsFile ? ['-s', IN_TURN, url, '--', pathsFile] : [url];
  const run = await timed('wrk', ['-t1', '-c32', '-d4s', ...named, ...where]);
  const perSecond = Number(/Requests\/sec:\s+([\d.]+)/.exec(run.output)?.[1]);
  if (!perSecond || /Non-2xx|Socket errors/.test(run.output))
    throw new Error(`Requests to ${url} failed:\n${run.output}`);
  return { perSecond, generatorLoad: run.cpuSeconds / run.seconds };
}

/**
 * Requests a second for two targets, in alternating rounds. A target has `url` and `headers`, and
 * may have a `pathsFile` with a path to a line, which are then asked for in turn.
 */
export async function compareRates(target, baseline) {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({ ours: await rate(target), theirs: await rate(baseline) });
  }
  // The first round only warms both up.
  const of = (pick) => median(rounds.slice(1).map(pick));
  return {
    ours: of(({ ours }) => ours.perSecond),
    theirs: of(({ theirs }) => theirs.perSecond),
    ratio: of(({ ours, theirs }) => ours.perSecond / theirs.perSecond),
    generatorLoad: of(({ theirs }) => theirs.generatorLoad),
  };
}

/** The same, with bare Fastify sending the target's bytes as the baseline. */
export async function rateAgainstBare({ url, headers }) {
  const bare = fork(new URL('bare-server.js', import.meta.url));
  try {
    bare.send(await (await fetch(url, { headers })).text());
    const [bareUrl] = await once(bare, 'message');
    return await compareRates({ url, headers }, { url: bareUrl, headers });
  } finally {
    bare.kill();
  }
}
