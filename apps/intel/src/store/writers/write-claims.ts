import type { EntityManager } from 'typeorm';
import type { ImportCounts } from '#contracts';
import type { ClaimBatch } from '../../records/batch.js';
import { UNDATED } from '../../records/claim-sources.js';
import { countSkipped } from '../../records/import-counts.js';
import { newestOf, recordNewest } from '../queries/scoring-state.js';
import type { ClaimStore } from './claim-store.js';

export async function writeClaims(
  db: EntityManager,
  store: ClaimStore,
  { source, records }: ClaimBatch,
): Promise<ImportCounts> {
  const newest = records.map(({ asOf }) => asOf).reduce((a, b) => (a > b ? a : b));
  if (newest !== UNDATED) await recordNewest(db, source, newest);

  // Once KEV is loaded, it alone says what is in KEV.
  const yieldsToKev = source === 'starter' && (await newestOf(db, 'cisa-kev')) !== null;
  const kept = yieldsToKev ? records.filter(({ claim }) => !claim.kev) : records;
  const counts = await store.put(db, source, kept);
  countSkipped(counts, 'superseded by the KEV catalogue', records.length - kept.length);
  return counts;
}
