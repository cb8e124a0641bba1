// Which findings an earlier report has accepted. Each of its findings accepts one, and no copy.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Finding } from '#code-analysis';
import { isAtLeast } from '#scoring';
import { contentHashOf, type Known } from '../checking/baseline.js';

type Placed = Finding & { path: string };

export interface Accepted {
  fingerprints: Set<string>;
  /** Whether any was accepted in another file than the one it was in. */
  hasMoves: boolean;
}

/** A line that was harmless until new code gave it request data is a new flaw. */
const hasWorsened = ({ severity, trace }: Finding, known: Known): boolean =>
  trace.length > 0 && known.severity !== undefined && !isAtLeast(known.severity, severity);

/** Where several findings fit one of the baseline, the earlier in `findings` has it. */
export function accept(findings: Placed[], baseline: Known[]): Accepted {
  const fingerprints = new Set<string>();
  const unused = new Set(baseline);

  function pair(keyOf: (one: Known) => string, among: Known[]): void {
    const waiting = new Map<string, Known[]>();
    for (const known of among)
      waiting.set(keyOf(known), [...(waiting.get(keyOf(known)) ?? []), known]);
    for (const finding of findings) {
      if (fingerprints.has(finding.fingerprint)) continue;
      const known = waiting.get(keyOf({ ...finding, contentHash: contentHashOf(finding) }))?.pop();
      if (!known) continue;
      unused.delete(known);
      if (!hasWorsened(finding, known)) fingerprints.add(finding.fingerprint);
    }
  }

  const ofLostFiles = (): Known[] => [...unused].filter(({ path = '' }) => !existsSync(path));
  pair(({ fingerprint }) => fingerprint, baseline);
  const inPlace = fingerprints.size;
  // A file that keeps its name is the likelier one to have moved.
  pair(({ contentHash, path = '' }) => `${contentHash} ${basename(path)}`, ofLostFiles());
  pair(({ contentHash }) => `${contentHash}`, ofLostFiles());
  return { fingerprints, hasMoves: fingerprints.size > inPlace };
}
