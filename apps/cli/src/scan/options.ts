import type { Language } from '#code-analysis';
import type { Level } from '#scoring';

export interface ScanOptions {
  format: 'text' | 'json' | 'sarif';
  sarifFile?: string;
  failOn: Level | 'NONE';
  baseline?: string;
  since?: string;
  history?: boolean;
  project?: string;
  config?: string;
  advisories?: string;
  language?: Language;
  exclude: string[];
}
