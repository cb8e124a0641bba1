// How the scan grows with a project, and how it ends on awkward ones.
// BARTIZAN_BENCH_LINES sets the size of the largest, by default a million lines.
import { appendFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { copyAt, git } from '../code/checkouts.js';
import { generatedProject, importChain, writeFiles } from '../code/generated.js';
import { maintainedIn } from '../code/maintained.js';
import { ours } from '../code/scanners.js';
import { hasProc, NO_PROC } from '../memory.js';
import { report, skip } from '../report.js';

const CYCLE_LENGTH = 1000;
const SOURCE_FILE = /\.(cs|go|java|jsx?|php|py|rb|rs|tsx?)$/;

const blocking = ({ findings }) => findings.filter(({ blocks }) => blocks).length;
const took = ({ seconds }) => `${seconds.toFixed(1)} s`;

function reportMemory(label, scan) {
  if (!hasProc) return skip(NO_PROC);
  const detail = `${scan.report.lines} lines in ${took(scan)}`;
  report(`Peak memory, ${label} (${detail})`, scan.megabytes, { unit: ' MB', atMost: 2000 });
}

async function reportChange(label, folder, path, whole) {
  appendFileSync(join(folder, path), '\n');
  const change = await ours.scan(folder, '--since', 'HEAD');
  const detail = `${took(change)} of ${took(whole)}`;
  report(
    `--since on one file over a full scan, ${label} (${detail})`,
    change.seconds / whole.seconds,
    { atMost: 0.1 },
  );
}

async function measureGenerated(lines) {
  const [small, large] = [generatedProject(lines / 10), generatedProject(lines)];
  const [tenth, whole] = [await ours.scan(small.folder), await ours.scan(large.folder)];
  reportMemory('generated', whole);
  // A scan that skipped the work would be quick too.
  report('Planted flaws that block', blocking(whole), { atLeast: large.flaws });
  report(`Ten times the code over once (${took(tenth)})`, whole.seconds / tenth.seconds, {
    atMost: 12,
  });
  await reportChange('generated', large.folder, 'web/item0/service.js', whole);
}

/** Generated code is more regular than real code, so the same is asked of the maintained apps. */
async function measureMaintained(projects) {
  reportMemory('all maintained applications at once', await ours.scan(dirname(projects[0].folder)));
  for (const { name, folder } of projects) {
    const copy = copyAt(folder, 'HEAD');
    const sources = git(copy, 'ls-files', '-z')
      .split('\0')
      .filter((path) => SOURCE_FILE.test(path) && !/test|spec/i.test(path));
    await reportChange(name, copy, sources[Math.floor(sources.length / 2)], await ours.scan(copy));
  }
}

async function measureCycle() {
  const chain = await ours.scan(importChain(CYCLE_LENGTH, false));
  const ring = await ours.scan(importChain(CYCLE_LENGTH, true));
  report(
    `A cycle of ${CYCLE_LENGTH} imports over a chain (${took(ring)})`,
    ring.seconds / chain.seconds,
    { atMost: 3 },
  );
  report('  The flaw in it blocks', blocking(ring), { atLeast: 1 });
}

async function measureAwkward() {
  const small = { 'app.js': 'export const a = 1;\n' };
  const bare = await ours.scan(writeFiles(small));
  const huge = writeFiles({
    ...small,
    'table.js': `export const t = [${'[1, "a"],'.repeat(10_000_000)}];\n`,
  });
  const linked = writeFiles(small);
  symlinkSync(importChain(CYCLE_LENGTH, false), join(linked, 'outside'));
  symlinkSync('.', join(linked, 'loop'));
  for (const [label, folder, path] of [
    ['A generated file of 90 MB', huge, 'table.js'],
    ['A link out of the folder, and one to itself', linked, 'outside'],
  ]) {
    const scan = await ours.scan(folder);
    report(`${label}, over a scan without (${took(scan)})`, scan.seconds / bare.seconds, {
      atMost: 3,
    });
    report(
      '  Reported as not analysed',
      scan.report.not_analysed.filter((gap) => gap.path === path).length,
      { atLeast: 1 },
    );
  }
}

export async function run({ sets }) {
  await measureGenerated(Number(process.env.BARTIZAN_BENCH_LINES ?? 1_000_000));
  await measureCycle();
  await measureAwkward();
  const projects = maintainedIn(sets);
  if (projects.length > 0) await measureMaintained(projects);
}
