import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyse } from '../../../dist/libs/code-analysis/src/engine/analyse.js';
import { parserFor } from '../../../dist/libs/code-analysis/src/syntax/grammars.js';
import { hasBandit, runBandit } from '../code/bandit.js';
import { ROOT, scan } from '../code/command.js';
import { median, report, seconds, skip } from '../report.js';

/** Takes turns, so that a busy machine slows both alike. */
async function ratio(first, second, rounds) {
  const ratios = [];
  for (let round = 0; round < rounds; round++)
    ratios.push((await seconds(first)) / (await seconds(second)));
  return median(ratios);
}

function parseAndWalk(parser, code) {
  const tree = parser.parse(code);
  const cursor = tree.walk();
  const types = new Set();
  const visit = () => {
    types.add(cursor.nodeType);
    if (!cursor.gotoFirstChild()) return;
    do visit();
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  visit();
  cursor.delete();
  tree.delete();
}

export async function run({ sets }) {
  const code = readFileSync(join(ROOT, 'node_modules/fastify/lib/reply.js'), 'utf8');
  const parser = await parserFor('javascript');
  const once = () => analyse({ code, language: 'js' });
  const tenfold = () => analyse({ code: code.repeat(10), language: 'js' });
  await ratio(tenfold, () => parseAndWalk(parser, code), 3);
  report(
    'A warm scan over parsing and walking',
    await ratio(once, () => parseAndWalk(parser, code), 21),
    { atMost: 4 },
  );
  report('Ten times the code over once', await ratio(tenfold, once, 7), { atMost: 13 });

  const folder = sets && join(sets, 'BenchmarkPython/testcode');
  if (!folder || !existsSync(folder) || !hasBandit())
    return skip('the race needs Bandit, and BenchmarkPython in --sets.');
  report(
    "Bandit's time over ours, on OWASP Python",
    await ratio(
      () => runBandit(folder),
      () => scan(folder),
      3,
    ),
    { atLeast: 1 },
  );
}
