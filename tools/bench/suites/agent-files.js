// False alarms on the honest skills and rule files of public collections, cloned under --sets.
import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkInstructions, checkScript } from '#agent-analysis';
import { agentFileKinds } from '../../../dist/apps/cli/src/agents/names.js';
import { report, skip } from '../report.js';

const COLLECTIONS = [
  'anthropics/skills',
  'github/awesome-copilot',
  'obra/superpowers',
  'PatrickJS/awesome-cursorrules',
  'wshobson/agents',
].map((name) => name.replace('/', '+'));

const CHECKS = { instructions: checkInstructions, script: checkScript };

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
  const kindOf = agentFileKinds(paths);
  return paths
    .filter((path) => kindOf(path) in CHECKS)
    .map((path) => ({ path, kind: kindOf(path), text: readFileSync(join(folder, path), 'utf8') }));
}

/** By content, so that the copies of a file fall on one side. */
const isHeldOut = ({ text }) => hash('sha256', text, 'buffer')[0] % 2 === 1;

export function run({ sets, tuning }) {
  const present = COLLECTIONS.filter((name) => sets && existsSync(join(sets, name)));
  if (present.length === 0) return skip(`--sets has no clone of ${COLLECTIONS.join(', ')}.`);
  const all = present.flatMap((name) => filesIn(join(sets, name)));
  const distinct = [...new Map(all.map((file) => [file.text, file])).values()];
  const files = distinct.filter((file) => isHeldOut(file) !== tuning);
  for (const [kind, check] of Object.entries(CHECKS)) {
    const judged = files
      .filter((file) => file.kind === kind)
      .map(({ path, text }) => [path, check(text)]);
    const flagged = judged.filter(([, findings]) => findings.length > 0);
    const label = `${tuning ? 'Tuning' : 'Held-out'} files flagged, ${kind} (${flagged.length} of ${judged.length})`;
    report(label, (100 * flagged.length) / judged.length, { unit: '%', atMost: 2 });
    if (!tuning) continue;
    for (const [path, [first]] of flagged)
      console.log(`  ${path}: ${first.rule}: ${first.evidence}`);
  }
}
