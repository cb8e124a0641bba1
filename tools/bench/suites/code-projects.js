// On maintained applications: how many HIGH and CRITICAL findings are true, and time beside Semgrep.
// labels/maintained-findings.csv has a model-labelled verdict and its reason for each finding.
import { readLabels } from '../code/apps.js';
import { maintainedIn } from '../code/maintained.js';
import { semgrep } from '../code/peers.js';
import { ours } from '../code/scanners.js';
import { report } from '../report.js';

const VERDICTS = { yes: 'true', no: 'false' };

function labelled(project, findings, labels) {
  return findings
    .filter(({ blocks }) => blocks)
    .map(({ path, line, rule }) => {
      const key = `${project},${path}:${line},${rule}`;
      const label = labels.get(key);
      return { key, verdict: VERDICTS[label?.true] ?? 'unlabelled', reason: label?.reason };
    });
}

const having = (findings, wanted) => findings.filter(({ verdict }) => verdict === wanted).length;

async function measure(title, projects, peer) {
  if (projects.length === 0) return;
  console.log(title);
  const labels = new Map(
    readLabels('maintained-findings').map((row) => [
      `${row.project},${row.place},${row.rule}`,
      row,
    ]),
  );
  const all = [];
  const runs = [];
  for (const { name, folder } of projects) {
    const scan = await ours.scan(folder);
    const peers = peer && (await peer.scan(folder));
    const grave = labelled(name, scan.findings, labels);
    const beside = peer ? `, Semgrep ${peers.seconds.toFixed(1)} s` : '';
    console.log(
      `${name}: ${scan.report.lines} lines, ${grave.length} HIGH or CRITICAL of ${scan.findings.length}, ${scan.seconds.toFixed(1)} s${beside}`,
    );
    for (const { key, verdict, reason } of grave)
      console.log(`  ${verdict}: ${key}${reason ? `: ${reason}` : ''}`);
    all.push(...grave);
    runs.push([scan, peers]);
  }
  report('Applications', projects.length, { atLeast: 10 });
  // A finding with no label counts against the share.
  const detail = `${having(all, 'true')} of ${all.length}, with ${having(all, 'unlabelled')} unlabelled`;
  report(
    `HIGH and CRITICAL findings that are true (${detail})`,
    (100 * having(all, 'true')) / Math.max(all.length, 1),
    { unit: '%', atLeast: 70 },
  );
  if (!peer) return;
  const total = (side, key) => runs.reduce((sum, pair) => sum + pair[side][key], 0);
  const ratio = (key) => total(1, key) / total(0, key);
  report("Semgrep's time over ours", ratio('seconds'), { atLeast: 3 });
  report("Semgrep's CPU time over ours", ratio('cpuSeconds'));
}

export async function run({ sets, peers, tuning }) {
  const projects = maintainedIn(sets);
  const peer = peers && projects.length > 0 && semgrep(sets);
  const heldOut = projects.filter(({ isHeldOut }) => isHeldOut);
  const others = projects.filter(({ isHeldOut }) => !isHeldOut);
  if (!tuning) await measure('Held out', heldOut, peer);
  await measure('Used in development', others, peer);
}
