import { z } from 'zod';
import { ClaimBatch } from '../claims/claim-batch.js';
import { KevBatch } from '../claims/kev-catalogue.js';
import { DocumentBatch } from '../documents/document.js';
import { EpssBatch } from '../epss/epss-batch.js';
import { IndicatorBatch } from '../indicators/sighting.js';

/** Apart from batch.ts, as it brings in the writers, which the thread that reads files never needs. */
export const BatchSchema = z.discriminatedUnion('kind', [
  ClaimBatch,
  KevBatch,
  EpssBatch,
  DocumentBatch,
  IndicatorBatch,
]);
