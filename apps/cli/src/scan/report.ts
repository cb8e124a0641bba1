import {
  analysedIn,
  type Analysis,
  coverageOf,
  type FileAnalysis,
  type Finding,
  isBundlePath,
  languageOfPath,
  secretsOnlyIn,
  type Suppressed,
  unreadCodeIn,
} from '#code-analysis';
import { codeRisk, type CodeRisk, worstFirst } from '#scoring';
import { type ProjectCoverage, whyNothingWasRead } from './coverage.js';
import type { Selection } from './selection.js';

export interface Reported extends Finding {
  path: string;
  /** For a secret in the history, the commit that added it. The place is as in that commit. */
  commit?: string;
  /** Known from the baseline, so it does not fail the run. */
  in_baseline: boolean;
}

interface Gap {
  path: string;
  /** Only `failed` fails the run. `skipped` is for what need not be source code. */
  status: Analysis['status'] | 'skipped';
  notes: string[];
}

/** Printed as it is by `--format json`. */
export interface Report extends CodeRisk {
  /** Those that were analysed, or searched for secrets. */
  files: number;
  lines: number;
  findings: Reported[];
  suppressed: (Suppressed & { path: string })[];
  not_analysed: Gap[];
  coverage: ProjectCoverage;
  notes: string[];
  config?: string;
  /** Why nothing was analysed. */
  error?: string;
}

export const findingsIn = (files: FileAnalysis[]): (Finding & { path: string })[] =>
  files.flatMap(({ path, findings }) => findings.map((one) => ({ path, ...one })));

function gapsIn(files: FileAnalysis[], { subjects }: Selection): Gap[] {
  const unfinished = files.flatMap(({ path, kind, status, notes }): Gap[] => {
    if (status === 'complete') return [];
    // A large lockfile or data set would otherwise fail every run.
    const isData = kind === 'oversized' && (!languageOfPath(path) || isBundlePath(path));
    return [{ path, status: isData ? 'skipped' : status, notes }];
  });
  const omitted = subjects.flatMap(({ path, note }): Gap[] =>
    note ? [{ path, status: 'skipped', notes: [note] }] : [],
  );
  return [...unfinished, ...omitted];
}

function coverageIn(files: FileAnalysis[], { subjects }: Selection): ProjectCoverage {
  const coverage = { ...coverageOf(files), link: 0, submodule: 0, dependencies: 0, excluded: 0 };
  for (const { omitted } of subjects) if (omitted) coverage[omitted]++;
  return coverage;
}

export function buildReport(
  files: FileAnalysis[],
  selection: Selection,
  accepted: Set<string>,
  past: FileAnalysis[],
): Report {
  const findings = findingsIn([...files, ...past])
    .map((one) => ({ ...one, in_baseline: accepted.has(one.fingerprint) }))
    .sort((a, b) => worstFirst(a.severity, b.severity));
  const { notes, isChange, hasFolder } = selection;
  const gaps = gapsIn(files, selection);
  const coverage = coverageIn(files, selection);
  const read = analysedIn(coverage) + unreadCodeIn(coverage) + secretsOnlyIn(coverage);
  const isWhole =
    gaps.length + notes.length + unreadCodeIn(coverage) === 0 && (read > 0 || isChange);
  return {
    ...codeRisk(
      findings.map(({ severity }) => severity),
      isWhole,
    ),
    files: read,
    lines: files.reduce((sum, { lines }) => sum + lines, 0),
    findings,
    suppressed: [...files, ...past].flatMap(({ path, suppressed }) =>
      suppressed.map((one) => ({ path, ...one })),
    ),
    not_analysed: gaps,
    coverage,
    notes,
    error: isChange ? undefined : whyNothingWasRead(coverage, hasFolder),
  };
}
