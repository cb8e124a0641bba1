// KEV is published whole and its entries change in place, so a catalogue replaces the one before.
import type { EntityManager } from 'typeorm';
import { ApiError, type ImportCounts } from '#contracts';
import type { KevBatch } from '../../records/batch.js';
import { countSkipped, noCounts } from '../../records/import-counts.js';
import type { StoredClaim } from '../entities/claim.entity.js';
import { claimsBy } from '../queries/claims.js';
import { newestOf, recordNewest, requireRescore } from '../queries/scoring-state.js';
import { recordStored } from '../queries/sources.js';
import { type ClaimStore, digestOf } from './claim-store.js';

/** CISA withdraws a few entries a year. A file that lacks more, and has no count, was cut. */
const MAX_UNCOUNTED_REMOVALS = 10;

export async function replaceCatalogue(
  db: EntityManager,
  store: ClaimStore,
  batch: KevBatch,
): Promise<ImportCounts> {
  const stored = await claimsBy(db, 'cisa-kev');
  const storedRelease = await newestOf(db, 'cisa-kev');
  if (storedRelease && storedRelease > new Date(batch.releasedAt)) return countOlder(batch, stored);

  const dropped = droppedBy(batch, stored);
  await recordNewest(db, 'cisa-kev', batch.releasedAt);
  const counts = await store.put(db, 'cisa-kev', batch.records, () => true);
  await store.remove(db, 'cisa-kev', dropped);
  const superseded = (await claimsBy(db, 'starter')).filter(({ claim }) => claim.kev);
  await store.remove(
    db,
    'starter',
    superseded.map(({ cveId }) => cveId),
  );

  if (superseded.length > 0) await recordStored(db, 'starter', -superseded.length);

  // The track record of every product may have changed.
  if (counts.added + counts.changed + dropped.length > 0) await requireRescore(db);
  return { ...counts, removed: dropped.length };
}

function droppedBy(batch: KevBatch, stored: StoredClaim[]): string[] {
  const listed = new Set([...batch.records.map(({ cveId }) => cveId), ...batch.unreadable]);
  const dropped = stored.map(({ cveId }) => cveId).filter((cveId) => !listed.has(cveId));
  if (batch.counted || dropped.length <= MAX_UNCOUNTED_REMOVALS) return dropped;
  throw new ApiError(
    'CONFLICT',
    `it lacks ${dropped.length} entries of the stored KEV catalogue, so it looks cut or filtered`,
  );
}

function countOlder({ records }: KevBatch, stored: StoredClaim[]): ImportCounts {
  const counts = noCounts();
  const digests = new Map(stored.map(({ cveId, digest }) => [cveId, digest]));
  for (const record of records) {
    if (digests.get(record.cveId) === digestOf(record)) counts.unchanged++;
    else countSkipped(counts, 'older than the stored catalogue');
  }
  return counts;
}
