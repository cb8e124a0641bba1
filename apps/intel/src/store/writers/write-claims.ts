import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import type { ImportCounts } from '#contracts';
import { countSkipped } from '../../records/import-counts.js';
import { newestOf, noteNewest } from '../queries/scoring-state.js';
import type { ClaimStore } from './claim-store.js';
import { ClaimRecord } from '../../records/claim.js';
import { CLAIM_SOURCES, UNDATED } from '../../records/claim-sources.js';

export const ClaimBatch = z.object({
  kind: z.literal('claims'),
  source: z.enum(CLAIM_SOURCES).exclude(['cisa-kev']),
  records: z.array(ClaimRecord).min(1),
});
export type ClaimBatch = z.infer<typeof ClaimBatch>;

export async function writeClaims(
  db: EntityManager,
  store: ClaimStore,
  { source, records }: ClaimBatch,
): Promise<ImportCounts> {
  const newest = records.map(({ asOf }) => asOf).reduce((a, b) => (a > b ? a : b));
  if (newest !== UNDATED) await noteNewest(db, source, newest);

  // Once KEV is loaded, it alone says what is in KEV.
  const yieldsToKev = source === 'starter' && (await newestOf(db, 'cisa-kev')) !== null;
  const kept = yieldsToKev ? records.filter(({ claim }) => !claim.kev) : records;
  const counts = await store.put(db, source, kept);
  countSkipped(counts, 'superseded by the KEV catalogue', records.length - kept.length);
  return counts;
}
