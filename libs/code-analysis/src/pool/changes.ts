// The scan of a change: the changed files, and as much of the rest as their findings depend on.
import type { AppFacts } from '../app/facts.js';
import { Lines } from '../findings/lines.js';
import type { Placed } from '../findings/placed.js';
import { conclude, matchesOf } from '../conclusions/conclude.js';
import type { FileReport } from '../conclusions/file-report.js';
import type { FileAnalysis, Finding } from '../findings/finding.js';
import { Dependents } from '../project/dependents.js';
import type { Files } from '../project/files.js';
import type { RuleId } from '../rules/index.js';
import type { Batches } from './batches.js';

/** Any file of the project may answer these, as with a guard, or with a hook that hashes passwords. */
const DEPEND_ON_ALL = new Set<RuleId>([
  'missing-authentication',
  'missing-role-check',
  'missing-ownership-check',
  'missing-csrf-protection',
  'unthrottled-sign-in',
  'plaintext-password',
  'user-record-exposed',
]);

/** What these do is a finding, or answers one, only together with files that need not import them. */
function bearsOnOthers({ storedUses, stores, renders, mounts }: AppFacts): boolean {
  const mountsElsewhere = mounts.some(({ path, child }) => !child.startsWith(`${path}:`));
  return (
    storedUses.length + stores.length > 0 ||
    renders.some(({ isSafe }) => !isSafe) ||
    mountsElsewhere
  );
}

/** The findings, by `keyOf`, that lie in other files and rest on a changed one. */
function restingOn(changed: Set<string>, matches: Placed[], files: Files): Set<string> {
  const resting = matches.filter(({ via = [], trace = [], sinkLine }) =>
    [...via, ...trace.map(({ path }) => path), sinkLine?.path].some((path) =>
      changed.has(path ?? ''),
    ),
  );
  return new Set(
    resting.map(({ path, rule, at }) =>
      keyOf(path, rule, new Lines(files.textOrEmpty(path)).position(at.start).line),
    ),
  );
}

const keyOf = (path: string, rule: string, line: number): string => `${path}:${line} ${rule}`;

function dependsOnAll(reports: FileReport[], changed: Set<string>, files: Files): boolean {
  const isOpen = ({ facts, outputs = [], matches }: FileReport): boolean =>
    (facts !== undefined && bearsOnOthers(facts)) ||
    outputs.some(({ escaping, context }) => escaping.startsWith('off') || context !== 'text') ||
    matches.some(({ parameter, isWeak }) => parameter && !isWeak);
  return (
    reports.some((report) => changed.has(report.path) && isOpen(report)) ||
    matchesOf(reports, files).some(({ rule, path }) => changed.has(path) && DEPEND_ON_ALL.has(rule))
  );
}

export async function scanChange(
  batches: Batches,
  files: Files,
  paths: string[],
): Promise<FileAnalysis[]> {
  const [changed, reports] = [new Set(paths), new Map<string, FileReport>()];
  const inspect = async (wanted: readonly string[]): Promise<FileReport[]> => {
    const fresh = await batches.inspect([...new Set(wanted)].filter((path) => !reports.has(path)));
    for (const report of fresh) reports.set(report.path, report);
    return fresh;
  };
  const dependents = new Dependents(files);
  let used = (await inspect(paths)).filter(({ kind }) => kind === 'code');
  while (used.length > 0) {
    const users = await inspect(dependents.of(used.map(({ path }) => path)));
    used = users.filter(({ needsCallers }) => needsCallers);
  }
  if (dependsOnAll([...reports.values()], changed, files)) await inspect(files.paths);
  // The files with the sinks have the comments that may suppress a finding.
  await inspect([...reports.values()].flatMap(({ matches }) => matches.map(({ path }) => path)));

  const ordered = files.paths.flatMap((path) => reports.get(path) ?? []);
  const resting = restingOn(changed, matchesOf(ordered, files), files);
  return conclude(ordered, files).flatMap((analysis) => {
    if (changed.has(analysis.path)) return [analysis];
    const touches = ({ rule_id, line }: Finding): boolean =>
      resting.has(keyOf(analysis.path, rule_id, line));
    const findings = analysis.findings.filter(touches);
    return findings.length > 0
      ? [{ ...analysis, findings, suppressed: analysis.suppressed.filter(touches) }]
      : [];
  });
}
