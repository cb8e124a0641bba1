import type { Language } from '#code-analysis';
import type { Level } from '#scoring';

export interface ScanOptions {
  format: 'text' | 'json' | 'sarif';
  failOn: Level | 'NONE';
  baseline?: string;
  language?: Language;
  exclude: string[];
}

export const EXIT = { passed: 0, findings: 1, error: 2 };

/** An error that the user can fix. Its message is printed with no stack. */
export class ScanError extends Error {}
