import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';

/** As stored, which is compressed to about a tenth. */
const BATCH_BYTES = 16 * 1024;
const ASSETS_PER_QUERY = 1000;

interface Sized {
  id: string;
  bytes: number;
}

/** An asset's components and findings run from nothing to megabytes, so work on many goes by size. */
function batchesOf(assets: Sized[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const { id, bytes } of assets) {
    if (bytes >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(id);
    room -= bytes;
  }
  return batches;
}

/** The ids of the assets that have components, of one account or of all, the newest first. */
export async function* withComponents(
  db: EntityManager,
  accountId: string | null,
): AsyncGenerator<string[]> {
  const sql = `
    SELECT id, position, pg_column_size(components) AS bytes FROM posture.assets
    WHERE ($1::text IS NULL OR account_id = $1) AND ($2::bigint IS NULL OR position < $2)
      AND pg_column_size(components) > pg_column_size('[]'::jsonb)
    ORDER BY position DESC LIMIT ${ASSETS_PER_QUERY}`;
  let page: (Sized & { position: string })[] = [];
  do {
    page = await queryRows(db, sql, [accountId, page.at(-1)?.position ?? null]);
    yield* batchesOf(page);
  } while (page.length === ASSETS_PER_QUERY);
}

/** The ids of those of the assets that have been scanned. */
export async function withScans(
  db: EntityManager,
  which: { accountId: string } | { ids: string[] },
): Promise<string[][]> {
  const sql = `
    SELECT asset.id, pg_column_size(scan.details) AS bytes
    FROM posture.assets asset JOIN posture.asset_scans scan ON scan.id = asset.last_scan_id
    WHERE ${'ids' in which ? 'asset.id = ANY($1)' : 'asset.account_id = $1'}`;
  return batchesOf(await queryRows(db, sql, ['ids' in which ? which.ids : which.accountId]));
}
