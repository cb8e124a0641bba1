import type { Level } from '#scoring';

export const FORMAT_NAMES = ['text', 'json', 'sarif', 'cyclonedx'] as const;

export interface AuditOptions {
  format: (typeof FORMAT_NAMES)[number];
  failOn: Level | 'NONE';
  advisories?: string;
  kev?: string;
  epss?: string;
  baseline?: string;
  ignore?: string;
  vex: string[];
  exclude: string[];
  upload?: string;
  url: string;
}
