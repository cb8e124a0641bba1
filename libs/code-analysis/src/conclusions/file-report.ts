import type { AppFacts } from '../app/facts.js';
import type { FileAnalysis } from '../findings/finding.js';
import type { Placed } from '../findings/placed.js';
import type { Suppression } from '../findings/suppressions.js';
import type { Output } from '../templates/template.js';

/** What the analysis of one file gives, before the project is judged as a whole. */
export interface FileReport extends Omit<FileAnalysis, 'findings' | 'suppressed'> {
  /** Also those in other files that this one's data reaches. */
  matches: Placed[];
  suppressions: Suppression[];
  facts?: AppFacts;
  outputs?: Output[];
  /** A parameter of one of its functions reaches a sink, so what its callers pass matters. */
  needsCallers?: boolean;
}

export function unread(path: string, note: string, isOversized = false): FileReport {
  const kind = isOversized ? 'oversized' : 'code';
  return {
    path,
    kind,
    language: null,
    status: 'failed',
    notes: [note],
    lines: 0,
    matches: [],
    suppressions: [],
  };
}
