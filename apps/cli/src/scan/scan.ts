import { availableParallelism } from 'node:os';
import { type Analysis, failedAnalysis, MAX_CODE_BYTES } from '#code-analysis';
import { isAtLeast } from '#scoring';
import { readBaseline } from '../checking/baseline.js';
import { EXIT, exitCodeOf } from '../checking/exit.js';
import { listFiles } from '../checking/files.js';
import { readText } from '../checking/read.js';
import type { FileKind } from './file-kind.js';
import { fileKinds } from './kinds.js';
import type { ScanOptions } from './options.js';
import { buildReport, type Report } from './report.js';
import { asSarif } from './sarif.js';
import { asText } from './text.js';

const FORMATS = {
  text: asText,
  json: (report: Report) => JSON.stringify(report, null, 2),
  sarif: asSarif,
};

async function scanFile(path: string, kind: FileKind): Promise<Analysis> {
  try {
    return await kind.scan(path, await readText(path, MAX_CODE_BYTES));
  } catch (error) {
    return failedAnalysis((error as Error).message);
  }
}

/** Reads only a little ahead of the threads, so that memory does not grow with the project. */
async function scanAll(
  files: string[],
  kinds: [FileKind, ...FileKind[]],
): Promise<[string, Analysis][]> {
  const scanned: [string, Analysis][] = [];
  const queue = files.entries();
  const work = async (): Promise<void> => {
    for (const [index, path] of queue) {
      scanned[index] = [
        path,
        await scanFile(path, kinds.find((kind) => kind.claims(path)) ?? kinds[0]),
      ];
    }
  };
  await Promise.all(Array.from({ length: 4 * availableParallelism() }, work));
  return scanned;
}

function exitCode({ findings, not_analysed }: Report, { failOn }: ScanOptions): number {
  const fails = findings.some(
    (one) => !one.in_baseline && failOn !== 'NONE' && isAtLeast(one.severity, failOn),
  );
  if (fails) return EXIT.findings;
  return not_analysed.some(({ status }) => status === 'failed') ? EXIT.error : EXIT.passed;
}

export function runScan(paths: string[], options: ScanOptions): Promise<number> {
  const kinds = fileKinds(options);
  return exitCodeOf(async () => {
    const baseline = options.baseline ? await readBaseline(options.baseline) : new Set<string>();
    const files = listFiles(paths, options.exclude, (path) =>
      kinds.some((kind) => kind.claims(path)),
    );
    const report = buildReport(await scanAll(files, kinds), baseline);
    process.stdout.write(`${FORMATS[options.format](report)}\n`);
    return exitCode(report, options);
  }).finally(async () => {
    for (const kind of kinds) await kind.close?.();
  });
}
