// On maintained applications: how many of the secrets that fail the gate are true, beside gitleaks.
// labels/secrets-findings.csv has a model-labelled verdict and its reason for each line.
import { join } from 'node:path';
import { readLabels } from '../code/apps.js';
import { isCheckedOut } from '../code/checkouts.js';
import { gitleaks } from '../code/peers.js';
import { ours } from '../code/scanners.js';
import { report, skip } from '../report.js';

const SECRET_CWES = [798, 321];

async function secretsIn(sets, scanners) {
  const rows = [];
  for (const pin of readLabels('secrets-projects')) {
    const project = pin.repository.split('/')[1];
    const folder = join(sets, 'secrets', project);
    if (!isCheckedOut(folder, pin)) continue;
    for (const scanner of scanners) {
      for (const { path, line, cwes, blocks } of (await scanner.scan(folder)).findings)
        if (SECRET_CWES.includes(cwes[0]))
          rows.push({ key: `${project},${path}:${line}`, scanner, blocks });
    }
  }
  return rows;
}

function summarise(scanner, rows, labels) {
  const keysOf = (wanted) => new Set(rows.filter(wanted).map(({ key }) => key));
  const blocking = [...keysOf((row) => row.scanner === scanner && row.blocks)];
  const others = keysOf((row) => row.scanner !== scanner);
  const real = blocking.filter((key) => labels.get(key) === 'yes');
  const alone = real.filter((key) => !others.has(key)).length;
  for (const key of blocking) if (!labels.has(key)) console.log(`No label, so false: ${key}`);
  report(
    `${scanner.name}: ${real.length} true of ${blocking.length} lines that fail the gate, ${alone} of them found by it alone`,
    (100 * real.length) / Math.max(blocking.length, 1),
    { unit: '%', atLeast: scanner === ours ? 70 : undefined },
  );
}

export async function run({ sets, peers }) {
  if (!sets) return skip('secrets, as there is no --sets.');
  const scanners = [ours, peers && gitleaks()].filter(Boolean);
  const labels = new Map(
    readLabels('secrets-findings').map((label) => [`${label.project},${label.place}`, label.true]),
  );
  const rows = await secretsIn(sets, scanners);
  if (rows.length > 0) for (const scanner of scanners) summarise(scanner, rows, labels);
}
