import type { Language } from '#code-analysis';
import type { Level } from '#scoring';

export interface ScanOptions {
  format: 'text' | 'json' | 'sarif';
  failOn: Level | 'NONE';
  baseline?: string;
  language?: Language;
  exclude: string[];
}
