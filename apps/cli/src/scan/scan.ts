import { statSync, writeFileSync } from 'node:fs';
import { type FileAnalysis, languageOfPath } from '#code-analysis';
import { isAtLeast } from '#scoring';
import { isMcpClientFile } from '../agents/names.js';
import { type Known, readBaseline } from '../checking/baseline.js';
import { EXIT, exitCodeOf } from '../checking/exit.js';
import { STANDARD_INPUT } from '../checking/files.js';
import { Analyser } from './analyser.js';
import { accept } from './baseline.js';
import { loadConfig } from './config.js';
import { historyOf } from './history.js';
import type { ScanOptions } from './options.js';
import { buildReport, findingsIn, type Report } from './report.js';
import { asSarif } from './sarif.js';
import { readable, select, type Selection } from './selection.js';
import { asText } from './text.js';

const FORMATS = {
  text: asText,
  json: (report: Report) => JSON.stringify(report, null, 2),
  sarif: asSarif,
};

async function analyse(
  analyser: Analyser,
  paths: string[],
  { project, subjects, named, isChange }: Selection,
  { language }: ScanOptions,
): Promise<FileAnalysis[]> {
  const isSnippet = (path: string): boolean =>
    !statSync(path).isFile() ||
    (language !== undefined && !languageOfPath(path) && !isMcpClientFile(path));
  const snippets = new Set([
    ...paths.filter((path) => path === STANDARD_INPUT),
    ...named.filter(isSnippet),
  ]);
  const others = (files: string[]): string[] => files.filter((path) => !snippets.has(path));
  const files = await analyser.project(
    others(project),
    isChange ? others(readable(subjects)) : undefined,
  );
  return Promise.all([
    ...[...snippets].map((path) => analyser.snippet(path, language)),
    ...files.map(async (file) =>
      !isChange && named.includes(file.path) ? analyser.detected(file) : file,
    ),
  ]);
}

async function acceptedOf(
  files: FileAnalysis[],
  baseline: Known[],
  { project, subjects, isChange }: Selection,
  analyser: Analyser,
): Promise<Set<string>> {
  const findings = findingsIn(files);
  const { fingerprints, hasMoves } = accept(findings, baseline);
  if (!isChange || !hasMoves) return fingerprints;
  // The file may have moved before this change, which then holds a copy. Only the rest can tell.
  const reported = new Set([...readable(subjects), ...files.map(({ path }) => path)]);
  const rest = (await analyser.project(project)).filter(({ path }) => !reported.has(path));
  return accept([...findingsIn(rest), ...findings], baseline).fingerprints;
}

function exitCode({ findings, not_analysed, error }: Report, { failOn }: ScanOptions): number {
  const fails = findings.some(
    (one) => !one.in_baseline && failOn !== 'NONE' && isAtLeast(one.severity, failOn),
  );
  if (fails) return EXIT.findings;
  return error || not_analysed.some(({ status }) => status === 'failed') ? EXIT.error : EXIT.passed;
}

async function scan(paths: string[], options: ScanOptions): Promise<Report> {
  const baseline = options.baseline ? await readBaseline(options.baseline) : [];
  const config = await loadConfig(paths, options);
  const selection = select(paths, options, config.isExcluded);
  const searchHistory = options.history ? historyOf(paths, options, config) : undefined;
  const analyser = new Analyser(config, options.advisories);
  try {
    const files = await analyse(analyser, paths, selection, options);
    const { files: past = [], notes = [] } = (await searchHistory?.(files)) ?? {};
    selection.notes.push(...notes);
    const accepted = await acceptedOf([...files, ...past], baseline, selection, analyser);
    return { ...buildReport(files, selection, accepted, past), config: config.path };
  } finally {
    await analyser.close();
  }
}

export function runScan(paths: string[], options: ScanOptions): Promise<number> {
  return exitCodeOf(async () => {
    const report = await scan(paths, options);
    process.stdout.write(`${FORMATS[options.format](report)}\n`);
    if (options.sarifFile) writeFileSync(options.sarifFile, asSarif(report));
    return exitCode(report, options);
  });
}
