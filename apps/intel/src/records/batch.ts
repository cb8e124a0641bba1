import type { z } from 'zod';
import { UNDATED } from './claim-sources.js';
import type { BatchSchema } from './batch-schema.js';

/** Records in our own terms, as readers make them. One batch is stored in one transaction. */
export type Batch = z.infer<typeof BatchSchema>;

/** A batch as JSON. It crosses threads and messages several times faster than its objects would. */
export interface PackedBatch {
  kind: Batch['kind'];
  source: string;
  records: number;
  json: string;
}

export function sourceOf(batch: Batch): string {
  if (batch.kind === 'kev') return 'cisa-kev';
  return batch.kind === 'epss' ? 'epss' : batch.source;
}

/** The latest of the source's own dates in it, if it has any. */
export function newestIn(batch: Batch): string | undefined {
  if (batch.kind === 'kev') return batch.releasedAt;
  if (batch.kind === 'epss') return `${batch.date}T00:00:00.000Z`;
  const dates =
    batch.kind === 'indicators'
      ? batch.records.flatMap(({ firstSeen, lastSeen }) => [firstSeen, lastSeen])
      : batch.records.map(({ asOf }) => asOf);
  return dates.reduce((a, b) => (b && b > (a ?? UNDATED) ? b : a), undefined);
}

/** Other batches may be joined and split freely. */
export function isIndivisible(batch: Batch): boolean {
  return batch.kind === 'kev';
}
