import type { EntityManager } from 'typeorm';
import type { EncryptedColumn } from '../database/database.js';
import { queryRows } from '../database/sql.js';
import type { Settings } from '../settings/settings.js';
import { DecryptionFailed, ColumnCipher } from './column-cipher.js';

const ROWS_PER_PAGE = 100;

export interface Reencrypted {
  done: number;
  /** The ids of the rows that neither secret opens. They are left as they are. */
  unreadable: string[];
}

interface Row {
  id: string;
  sealed: Buffer;
}

async function* rowsOf(db: EntityManager, { table, column }: EncryptedColumn): AsyncGenerator<Row> {
  const sql = `
    SELECT id, ${column} AS sealed FROM ${table} WHERE id > $1 ORDER BY id LIMIT ${ROWS_PER_PAGE}`;
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: Row[] = await queryRows<Row>(db, sql, [after]);
    yield* rows;
    after = rows.at(-1)?.id;
  }
}

/** Encrypts every stored value afresh under BARTIZAN_SECRET. Services may run meanwhile. */
export async function reencrypt(
  db: EntityManager,
  settings: Settings,
  columns: EncryptedColumn[],
): Promise<Reencrypted> {
  const result: Reencrypted = { done: 0, unreadable: [] };
  for (const place of columns) {
    const cipher = new ColumnCipher(settings, place);
    // A value that a service has written since it was read is newer, and stays.
    const update = `UPDATE ${place.table} SET ${place.column} = $3 WHERE id = $1 AND ${place.column} = $2`;
    for await (const { id, sealed } of rowsOf(db, place)) {
      try {
        await queryRows(db, update, [id, sealed, cipher.encrypt(cipher.open(sealed, id), id)]);
        result.done++;
      } catch (error) {
        if (!(error instanceof DecryptionFailed)) throw error;
        result.unreadable.push(id);
      }
    }
  }
  return result;
}
