import type { EntityManager } from 'typeorm';
import { queryRows } from '../database/sql.js';
import type { Table } from './catalog.js';
import { badBackup } from './format.js';

const BATCH_CHARACTERS = 2_000_000;

/** Writes the rows of one table of a backup. Only names that the database knows reach its SQL. */
export class TableLoader {
  private readonly insert: string;
  private batch: string[] = [];
  private characters = 0;

  constructor(
    private readonly db: EntityManager,
    private readonly table: Table,
    names: string[],
  ) {
    const values = names.map((name, index) => {
      const column = table.columns.find((known) => known.name === name);
      if (!column) throw badBackup(`${table.name} has no column ${name}`);
      return `(entry->>${index})::${column.type}`;
    });
    this.insert = `
      INSERT INTO ${table.name} (${names.join()})
      SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb) entry`;
  }

  /** Takes a row as the JSON of its line. */
  async add(row: string): Promise<void> {
    this.batch.push(row);
    this.characters += row.length;
    if (this.characters >= BATCH_CHARACTERS) await this.flush();
  }

  async finish(): Promise<void> {
    await this.flush();
    for (const { name, sequence } of this.table.columns.filter((column) => column.sequence)) {
      const sql = `SELECT setval($1, max(${name})) FROM ${this.table.name}`;
      await queryRows(this.db, sql, [sequence]);
    }
    await this.db.query(`ANALYZE ${this.table.name}`);
  }

  private async flush(): Promise<void> {
    await queryRows(this.db, this.insert, [`[${this.batch.join()}]`]);
    this.batch = [];
    this.characters = 0;
  }
}
