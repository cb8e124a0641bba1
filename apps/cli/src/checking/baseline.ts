import { UserError } from './exit.js';
import { readText } from './read.js';

const MAX_BYTES = 256 * 1024 * 1024;

interface EarlierReport {
  findings?: { fingerprint: string }[];
  runs?: { results: { partialFingerprints: { primaryLocationLineHash: string } }[] }[];
}

function fingerprintsIn({ findings, runs }: EarlierReport): string[] | undefined {
  const results = runs?.flatMap((run) => run.results);
  return (
    findings?.map(({ fingerprint }) => fingerprint) ??
    results?.map((one) => one.partialFingerprints.primaryLocationLineHash)
  );
}

export async function readBaseline(path: string): Promise<Set<string>> {
  const text = await readText(path, MAX_BYTES).catch((error: Error) => {
    throw new UserError(`Cannot read the baseline ${path}: ${error.message}`);
  });
  try {
    const fingerprints = fingerprintsIn(JSON.parse(text) as EarlierReport);
    if (fingerprints) return new Set(fingerprints);
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new UserError(`The baseline ${path} is not an earlier JSON or SARIF report.`);
}
