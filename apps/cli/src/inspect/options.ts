import type { Level } from '#scoring';

export interface InspectOptions {
  format: 'text' | 'json' | 'sarif';
  failOn: Level | 'NONE';
  start?: boolean;
  header: [name: string, value: string][];
  lock?: string;
  approve?: boolean;
  /** In seconds. */
  timeout: number;
  advisories?: string;
  model?: string;
}
