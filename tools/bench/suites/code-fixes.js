// Flaws that the maintainers of anything-llm fixed: does a scan of the commit before each fix block?
// Each flaw's place is model-labelled from its fix.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { placesIn, readLabels } from '../code/apps.js';
import { copyAt } from '../code/checkouts.js';
import { matches } from '../code/match.js';
import { semgrep } from '../code/peers.js';
import { ours } from '../code/scanners.js';
import { report, skip } from '../report.js';

function verdictOn(hits) {
  const hit = hits.find(({ blocks }) => blocks) ?? hits[0];
  if (!hit) return 'missed';
  return `${hit.blocks ? 'blocks' : 'passes the gate'}, ${hit.severity} at ${hit.path}:${hit.line}`;
}

export async function run({ sets, peers }) {
  const checkout = sets && join(sets, 'maintained/anything-llm');
  if (!checkout || !existsSync(checkout)) return skip('--sets has no maintained/anything-llm.');
  const scanners = [ours, peers && semgrep(sets)].filter(Boolean);
  const fixes = readLabels('anything-llm');
  const blocked = new Map(scanners.map((scanner) => [scanner, 0]));
  for (const { fix, cwe, places, flaw } of fixes) {
    console.log(`${fix}: ${flaw}`);
    const parent = copyAt(checkout, `${fix}^`);
    const label = { cwe: Number(cwe), places: placesIn(places) };
    for (const scanner of scanners) {
      const hits = (await scanner.scan(parent)).findings.filter((one) => matches(label, one));
      if (hits.some(({ blocks }) => blocks)) blocked.set(scanner, blocked.get(scanner) + 1);
      console.log(`  ${scanner.name}: ${verdictOn(hits)}`);
    }
  }
  for (const [scanner, total] of blocked)
    report(`${scanner.name}, blocked of ${fixes.length}`, total, {
      atLeast: scanner === ours ? 5 : undefined,
    });
}
