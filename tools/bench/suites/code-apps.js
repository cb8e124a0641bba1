// Recall and precision on whole applications, against their own documented flaws.
import { join } from 'node:path';
import { APPS, flawsOf } from '../code/apps.js';
import { isCheckedOut } from '../code/checkouts.js';
import { judge } from '../code/match.js';
import { gitleaks, semgrep } from '../code/peers.js';
import { ours } from '../code/scanners.js';
import { report, skip } from '../report.js';

const TARGETS = { recall: 55, precision: 55, blocked: 50 };

function shares({ flaws, findings }) {
  const share = (all, key) => [all.filter((one) => one[key]).length, all.length];
  const grave = flaws.filter(({ isGrave }) => isGrave);
  return {
    recall: share(flaws, 'isFound'),
    precision: share(findings, 'isTrue'),
    blocked: share(grave, 'isBlocked'),
  };
}

function showTotals(scanner, results) {
  const all = shares({
    flaws: results.flatMap(({ flaws }) => flaws),
    findings: results.flatMap(({ findings }) => findings),
  });
  for (const [name, [part, whole]] of Object.entries(all)) {
    const label = name === 'blocked' ? 'grave flaws that fail the gate' : name;
    report(`  ${scanner.name}, ${label} (${part} of ${whole})`, (100 * part) / Math.max(whole, 1), {
      unit: '%',
      atLeast: scanner === ours ? TARGETS[name] : undefined,
    });
  }
}

function showMistakes(name, result) {
  const totals = Object.entries(shares(result)).map(([key, pair]) => `${key} ${pair.join('/')}`);
  console.log(`  ${name}: ${totals.join(', ')}`);
  for (const { isFound, isBlocked, isGrave, cwe, places, flaw } of result.flaws) {
    if (isGrave ? isBlocked : isFound) continue;
    const verdict = isFound ? 'passes the gate' : `missed${isGrave ? ', grave' : ''}`;
    console.log(`    ${verdict}: CWE-${cwe} ${places[0].path}:${places[0].from} ${flaw}`);
  }
  for (const { isTrue, severity, rule, cwes, path, line } of result.findings)
    if (!isTrue) console.log(`    false alarm: ${severity} ${rule} CWE-${cwes[0]} ${path}:${line}`);
}

async function measure(title, apps, scanners, { sets, tuning }) {
  const folderOf = ({ name }) => join(sets, 'apps', name);
  const present = apps.filter((app) => isCheckedOut(folderOf(app), app));
  if (present.length === 0) return;
  console.log(`${title}: ${present.map(({ name }) => name).join(', ')}`);
  const ofPeers = present.map(() => []);
  for (const scanner of scanners) {
    const results = [];
    for (const [index, app] of present.entries()) {
      const { findings } = await scanner.scan(folderOf(app));
      results.push(judge(flawsOf(app), findings));
      if (scanner !== ours) ofPeers[index].push(...findings);
      if (tuning && scanner === ours) showMistakes(app.name, results.at(-1));
    }
    showTotals(scanner, results);
  }
  if (scanners.length < 3) return;
  showTotals(
    { name: 'Both peers' },
    present.map((app, index) => judge(flawsOf(app), ofPeers[index])),
  );
}

export async function run(options) {
  if (!options.sets) return skip('give the folder that holds apps/ with --sets.');
  const peers = options.peers ? [semgrep(options.sets), gitleaks()] : [];
  const scanners = [ours, ...peers.filter(Boolean)];
  const [heldOut, tuned] = [true, false].map((is) => APPS.filter((app) => app.isHeldOut === is));
  if (!options.tuning) await measure('Held out', heldOut, scanners, options);
  await measure('Tuned on', tuned, scanners, options);
}
