import { describe } from '../findings/describe.js';
import type { Finding } from '../findings/finding.js';
import { Lines } from '../findings/lines.js';
import { findSecretsInExcerpt } from '../secrets/index.js';

export interface Leak {
  finding: Finding;
  /** Those on the finding's line, unmasked, by which to know them elsewhere. Never to be shown. */
  secrets: string[];
}

/** The secrets in some lines of a file. It parses nothing, so it needs no thread of its own. */
export function leaksIn(excerpt: string, path: string): Leak[] {
  const matches = findSecretsInExcerpt(excerpt, path);
  if (matches.length === 0) return [];
  const lines = new Lines(excerpt);
  const byLine = new Map<number, string[]>();
  for (const { at, secret = '' } of matches) {
    const { line } = lines.position(at.start);
    if (!byLine.has(line)) byLine.set(line, []);
    byLine.get(line)?.push(secret);
  }
  return describe(matches, lines, undefined, path).map((finding) => ({
    finding,
    secrets: byLine.get(finding.line) ?? [],
  }));
}
