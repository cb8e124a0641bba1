// Load from wrk. A generator in Node would be slower than bare Fastify, and so flatter the ratio.
import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { timed } from './programs.js';
import { median } from './report.js';

const ROUNDS = 3;

export const hasWrk = () => !spawnSync('wrk', ['--version']).error;

/** `generatorLoad` is the share of a core that wrk took. Near 1, it would be the limit. */
async function rate(url, headers) {
  const named = Object.entries(headers).flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
  const run = await timed('wrk', ['-t1', '-c32', '-d4s', ...named, url]);
  const perSecond = Number(/Requests\/sec:\s+([\d.]+)/.exec(run.output)?.[1]);
  if (!perSecond || /Non-2xx|Socket errors/.test(run.output))
    throw new Error(`Requests to ${url} failed:\n${run.output}`);
  return { perSecond, generatorLoad: run.cpuSeconds / run.seconds };
}

/** Requests a second for a URL and for bare Fastify sending the same bytes, in alternating rounds. */
export async function rateAgainstBare(url, headers) {
  const bare = fork(new URL('bare-server.js', import.meta.url));
  try {
    bare.send(await (await fetch(url, { headers })).text());
    const [bareUrl] = await once(bare, 'message');
    const rounds = [];
    for (let round = 0; round <= ROUNDS; round++) {
      rounds.push({ ours: await rate(url, headers), bare: await rate(bareUrl, headers) });
    }
    // The first round only warms both up.
    const of = (pick) => median(rounds.slice(1).map(pick));
    return {
      ours: of(({ ours }) => ours.perSecond),
      bare: of(({ bare }) => bare.perSecond),
      ratio: of(({ ours, bare }) => ours.perSecond / bare.perSecond),
      generatorLoad: of(({ bare }) => bare.generatorLoad),
    };
  } finally {
    bare.kill();
  }
}
