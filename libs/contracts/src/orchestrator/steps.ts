// What the pipeline asks of the other services.
import { z } from 'zod';
import type { Level } from '#scoring';
import { type Caller, defineMessage, MINUTE_MS } from '../core/index.js';
import type { Detections, ThreatTechnique } from '../intel/detection-rules.js';

export const MAX_ACTIVE_CVES = 1000;

export interface ActiveCve {
  id: string;
  title: string;
  level: Level;
  score: number;
  kev: boolean;
  exploited: boolean;
  dueDate: string | null;
  ransomware: boolean;
  /** A release of a package is itself hostile. */
  malware: boolean;
  /** As libs/detections names them. */
  productKind: string;
  flawKind: string;
  reach: string;
  isAiSoftware: boolean;
}

export interface ActiveCves {
  asOf: string | null;
  /** Of all that are active, whatever `maxItems` is. */
  totals: { active: number; critical: number; high: number; kev: number; newlyExploited: number };
  cves: ActiveCve[];
}

const slowRead = { read: true, timeoutMs: 4 * MINUTE_MS };

/** In KEV, or HIGH or CRITICAL and published in the last 30 days of data. The most urgent first. */
export const selectActiveCves = defineMessage<{ caller: Caller; maxItems: number }, ActiveCves>(
  'intel',
  'active-cves',
  slowRead,
);

/** For up to 100 CVEs. The reply is by CVE id. */
export interface SomeCves {
  caller: Caller;
  ids: string[];
}

export const mapTechniques = defineMessage<SomeCves, Record<string, ThreatTechnique[]>>(
  'intel',
  'map-techniques',
  slowRead,
);

export interface DescribedCve {
  cve: ActiveCve;
  techniques: ThreatTechnique[];
  groups: string[];
}

/** For an account's own flaws, when a report is read. It takes advisories with no CVE too. */
export const describeCves = defineMessage<SomeCves, Record<string, DescribedCve>>(
  'intel',
  'describe-cves',
  { timeoutMs: 5000 },
);

export const getDetections = defineMessage<SomeCves, Record<string, Detections>>(
  'intel',
  'detections',
  slowRead,
);

/** Which of the CVEs each account watches for, by account id. */
export const matchWatchlists = defineMessage<{ ids: string[] }, Record<string, string[]>>(
  'intel',
  'match-watchlists',
  slowRead,
);

export const Anomaly = z.object({
  type: z.enum(['failed_logins', 'id_enumeration', 'revoked_key_use', 'burst']),
  severity: z.enum(['HIGH', 'MEDIUM']),
  summary: z.string(),
  account_id: z.string().nullable(),
  key_id: z.string().nullable(),
  address: z.string().nullable(),
  last_seen: z.iso.datetime(),
});
export type Anomaly = z.infer<typeof Anomaly>;

/** In the gateway's traffic of the last 24 hours. */
export const detectAbuse = defineMessage<null, Anomaly[]>('auth', 'detect-abuse', slowRead);
