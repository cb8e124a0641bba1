import { z } from 'zod';
import { ClaimBatch } from '../store/writers/write-claims.js';
import { KevBatch } from '../store/writers/write-kev.js';
import { DocumentBatch } from './document.js';
import { EpssBatch } from '../store/writers/write-epss.js';
import { IndicatorBatch } from './sighting.js';

/** Apart from batch.ts, as it brings in the writers, which the thread that reads files never needs. */
export const BatchSchema = z.discriminatedUnion('kind', [
  ClaimBatch,
  KevBatch,
  EpssBatch,
  DocumentBatch,
  IndicatorBatch,
]);
