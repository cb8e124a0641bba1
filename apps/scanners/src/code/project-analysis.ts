// Several files' analyses as the one that a reply holds.
import {
  type Analysis,
  type Coverage,
  coverageOf,
  type FileAnalysis,
  type Language,
  secretsOnlyIn,
  unreadCodeIn,
  unreadLanguagesIn,
} from '#code-analysis';
import { worstFirst } from '#scoring';

function mainLanguage(files: FileAnalysis[]): Language | null {
  const totals = new Map<Language, number>();
  for (const { language, lines } of files)
    if (language) totals.set(language, (totals.get(language) ?? 0) + lines);
  return [...totals].sort(([, a], [, b]) => b - a)[0]?.[0] ?? null;
}

function notesOn(coverage: Coverage): string[] {
  const notes: [files: number, note: string][] = [
    [
      unreadCodeIn(coverage),
      `Files in other languages, searched only for secrets: ${unreadLanguagesIn(coverage)}.`,
    ],
    [
      secretsOnlyIn(coverage),
      `Text, test and vendored files, searched only for secrets: ${secretsOnlyIn(coverage)}.`,
    ],
    [coverage.binary, `Files that are binary, and were not read: ${coverage.binary}.`],
    [
      coverage.unchecked_routes,
      `Routes not checked for a sign-in, as their guards could not be followed: ${coverage.unchecked_routes}.`,
    ],
  ];
  return notes.flatMap(([files, note]) => (files > 0 ? note : []));
}

function statusOf(files: FileAnalysis[], coverage: Coverage): Analysis['status'] {
  const read = files.filter(({ kind, status }) => kind !== 'binary' && status !== 'failed');
  if (read.length === 0) return 'failed';
  const isWhole =
    unreadCodeIn(coverage) === 0 && files.every(({ status }) => status === 'complete');
  return isWhole ? 'complete' : 'partial';
}

/** A scan that is stopped gives every file the same note, which is then said once. */
function notesOf(files: FileAnalysis[]): string[] {
  const [{ notes = [] } = {}] = files;
  const isShared = files.length > 1 && files.every((file) => file.notes.join() === notes.join());
  return isShared
    ? notes
    : files.flatMap((file) => file.notes.map((note) => `${file.path}: ${note}`));
}

export function asOneAnalysis(files: FileAnalysis[]): Analysis {
  const coverage = coverageOf(files);
  return {
    language: mainLanguage(files),
    status: statusOf(files, coverage),
    notes: [...notesOf(files), ...notesOn(coverage)],
    lines: files.reduce((sum, { lines }) => sum + lines, 0),
    findings: files
      .flatMap(({ path, findings }) => findings.map((one) => ({ path, ...one })))
      .sort((a, b) => worstFirst(a.severity, b.severity)),
    suppressed: files.flatMap(({ path, suppressed }) =>
      suppressed.map((one) => ({ path, ...one })),
    ),
  };
}
