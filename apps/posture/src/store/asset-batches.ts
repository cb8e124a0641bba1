import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';

/** As stored, which is compressed to about a tenth. */
const BATCH_BYTES = 16 * 1024;

interface Sized {
  id: string;
  bytes: number;
}

/** An asset's findings run from nothing to megabytes, so work on many goes by size. */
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
