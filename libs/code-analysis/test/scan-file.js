import { afterAll } from 'vitest';
import { ScanPool } from '#code-analysis';

const pool = new ScanPool({ threads: 1, timeoutMs: 60_000 });
afterAll(() => pool.close());

export const scanFile = async (path, code) => (await pool.scanFiles([{ path, code }]))[0];

/** The findings of a file that could be read whole, each as its line, severity and rule. */
export async function verdictsOf(path, code) {
  const { status, notes, findings } = await scanFile(path, code);
  if (status !== 'complete') throw new Error(`${path} is ${status}: ${notes.join(' ')}`);
  return findings
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, severity, rule_id }) => `${line} ${severity} ${rule_id}`);
}
