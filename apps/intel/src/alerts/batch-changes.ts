import { defineJob } from '#contracts';
import type { VictimClaim } from '../records/document-bodies.js';
import type { ThreatChange } from './threat-changes.js';

/** Which stored batch an alert comes from. */
export interface BatchOrigin {
  key: string;
  timestamp: string;
  source: { id: string; name: string };
}

export type BatchChanges = BatchOrigin & { threats: ThreatChange[]; victims: VictimClaim[] };

/** A job for the alerts that are too slow to compute while the write lock is held. */
export const raiseBatchAlerts = defineJob<BatchChanges>('intel.follow-up-batch', { retries: 10 });
