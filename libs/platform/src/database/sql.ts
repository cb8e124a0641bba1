import type { DataSource, EntityManager } from 'typeorm';
import type { FairPool } from './fair-pool.js';

export function poolOf(dataSource: DataSource): FairPool {
  return (dataSource.driver as unknown as { master: FairPool }).master;
}

/** Runs SQL and returns its rows. TypeORM's `query` wraps those of an UPDATE or DELETE in a pair. */
export async function queryRows<Row>(
  db: EntityManager,
  sql: string,
  values: unknown[] = [],
): Promise<Row[]> {
  const runner = db.queryRunner ?? db.dataSource.createQueryRunner();
  try {
    return (await runner.query(sql, values, true)).records as Row[];
  } finally {
    if (!db.queryRunner) await runner.release();
  }
}

/** Collects the values of a query that is put together from parts. */
export class SqlValues {
  readonly all: unknown[] = [];

  /** Returns the placeholder for the value. */
  add(value: unknown): string {
    return `$${this.all.push(value)}`;
  }
}

/** The conditions of a query, with their values. */
export class SqlFilter {
  readonly values = new SqlValues();
  private readonly conditions = ['true'];

  get sql(): string {
    return this.conditions.join(' AND ');
  }

  /** Returns the placeholder for a value. */
  value(value: unknown): string {
    return this.values.add(value);
  }

  where(condition: string): this {
    this.conditions.push(`(${condition})`);
    return this;
  }
}

export function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : '';
}

export function isUniqueViolation(error: unknown): boolean {
  return codeOf(error) === '23505';
}

/** SQLSTATE classes 08, 53 and 57 are connection, resource and shutdown or time-out errors. */
const OUTAGE_CODE = /^(08|53|57|ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)/;

/** A primary that has become a standby, and a transaction that was ended for standing idle. */
const INTERRUPTED_CODES = ['25006', '25P03'];

/** TypeORM releases a transaction's runner when the connection breaks between two statements. */
const OUTAGE_MESSAGE =
  /Connection terminated|timeout exceeded when trying|not queryable|runner already released/;

export function isDatabaseOutage(error: unknown): boolean {
  const code = codeOf(error);
  if (OUTAGE_CODE.test(code) || INTERRUPTED_CODES.includes(code)) return true;
  return error instanceof Error && OUTAGE_MESSAGE.test(error.message);
}
