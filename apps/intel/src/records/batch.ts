import { z } from 'zod';
import { CLAIM_SOURCES, UNDATED } from './claim-sources.js';
import { ClaimRecord, CveId, Day, Time } from './claim.js';
import { DocumentBatch } from './document.js';
import { IndicatorBatch } from './sighting.js';

export const ClaimBatch = z.object({
  kind: z.literal('claims'),
  source: z.enum(CLAIM_SOURCES).exclude(['cisa-kev']),
  records: z.array(ClaimRecord).min(1),
});
export type ClaimBatch = z.infer<typeof ClaimBatch>;

export const KevBatch = z.object({
  kind: z.literal('kev'),
  releasedAt: Time,
  /** Whether the file states how many entries it has, and has that many. */
  counted: z.boolean(),
  records: z.array(ClaimRecord).min(1),
  /** Entries that are listed but could not be read. They keep what is stored. */
  unreadable: z.array(CveId),
});
export type KevBatch = z.infer<typeof KevBatch>;

const Chance = z.number().min(0).max(1);

export const EpssBatch = z.object({
  kind: z.literal('epss'),
  date: Day,
  records: z.array(z.tuple([CveId, Chance, Chance.nullable()])),
});
export type EpssBatch = z.infer<typeof EpssBatch>;

export const BatchSchema = z.discriminatedUnion('kind', [
  ClaimBatch,
  KevBatch,
  EpssBatch,
  DocumentBatch,
  IndicatorBatch,
]);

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
