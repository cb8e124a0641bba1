// For the few reads that nearly every request makes. In a transaction they are ordinary queries.
import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { DataSource, EntityManager } from 'typeorm';
import { currentCallerKey } from '../logging/request-context.js';
import { codeOf, poolOf, queryRows } from './sql.js';

/** Each takes memory in every connection. */
const MAX_STATEMENTS = 100;

/**
 * The statement is missing or there already, as behind a pooler that does not track statements,
 * or a migration has changed its result.
 */
const NOT_PREPARED_CODES = ['26000', '42P05', '0A000'];

class Statements {
  private readonly names = new Map<string, string>();
  isUsable = true;

  /** From the text, so that behind a pooler no name can stand for another process's statement. */
  nameOf(sql: string): string | undefined {
    if (!this.isUsable) return undefined;
    if (!this.names.has(sql) && this.names.size < MAX_STATEMENTS) {
      this.names.set(sql, hash('sha256', sql, 'base64url'));
    }
    return this.names.get(sql);
  }
}

const statementsOf = new WeakMap<DataSource, Statements>();

/**
 * Saves planning, which takes longer than a look-up by key. Postgres may then use one plan for all
 * values, so this is not for queries whose best plan depends on them, such as text searches.
 */
export async function queryPrepared<Row>(
  db: EntityManager,
  sql: string,
  values: unknown[] = [],
): Promise<Row[]> {
  const statements = statementsOf.get(db.dataSource) ?? new Statements();
  statementsOf.set(db.dataSource, statements);
  const name = db.queryRunner ? undefined : statements.nameOf(sql);
  if (!name) return queryRows(db, sql, values);
  try {
    return (await poolOf(db.dataSource).query({ name, text: sql, values })).rows as Row[];
  } catch (error) {
    if (!NOT_PREPARED_CODES.includes(codeOf(error))) throw error;
    statements.isUsable = false;
    return queryRows(db, sql, values);
  }
}

/**
 * Merges one caller's identical queries within an iteration of the event loop. The query starts
 * after they ask, so it is never stale. Callers do not share, so that none waits in another's
 * queue.
 */
export class SharedQuery<Row> {
  private readonly next = new Map<string, Promise<Row[]>>();

  constructor(
    private readonly sql: string,
    private readonly values: unknown[] = [],
  ) {}

  rows(db: EntityManager): Promise<Row[]> {
    if (db.queryRunner) return queryRows(db, this.sql, this.values);
    const caller = currentCallerKey();
    const run =
      this.next.get(caller) ??
      setImmediate().then(() => {
        this.next.delete(caller);
        return queryPrepared<Row>(db, this.sql, this.values);
      });
    this.next.set(caller, run);
    return run;
  }
}
