import { defineJob } from '#contracts';
import type { VictimClaim } from '../records/document-bodies.js';
import type { ThreatNews } from './threat-changes.js';

/** One stored batch. */
export interface Occasion {
  key: string;
  timestamp: string;
  source: { id: string; name: string };
}

export type BatchNews = Occasion & { threats: ThreatNews[]; victims: VictimClaim[] };

/** For the alerts that take too long to work out while a writer holds its turn. */
export const followUpBatch = defineJob<BatchNews>('intel.follow-up-batch', { retries: 10 });
