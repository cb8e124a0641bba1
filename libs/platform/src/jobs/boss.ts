import type { PoolClient } from 'pg';
import { type ConstructorOptions, type Db, PgBoss } from 'pg-boss';
import type { DataSource, QueryRunner } from 'typeorm';
import { poolOf } from '../database/sql.js';

function createBoss(db: Db, embedded: boolean, options: ConstructorOptions): PgBoss {
  return new PgBoss({ db, schema: 'jobs', backend: embedded ? 'pglite' : 'postgres', ...options });
}

/** Runs pg-boss's SQL on the runner's connection, and so within its transaction. */
export async function connectionOf(runner: QueryRunner): Promise<Db> {
  const client = (await runner.connect()) as PoolClient;
  return { executeSql: (text, values) => client.query(text, values) };
}

export async function installJobSchema(runner: QueryRunner, embedded: boolean): Promise<void> {
  const options = { migrate: true, supervise: false, schedule: false };
  const boss = createBoss(await connectionOf(runner), embedded, options);
  await boss.start();
  await boss.stop({ graceful: false });
}

/** pg-boss shares TypeORM's pool, because the embedded database has no second connection. */
export function bossOnPool(dataSource: DataSource, embedded: boolean, works: boolean): PgBoss {
  const pool = poolOf(dataSource);
  const db: Db = { executeSql: (text, values) => pool.query(text, values) };
  const seconds = embedded ? 10 : 4;
  return createBoss(db, embedded, {
    migrate: false,
    supervise: works,
    schedule: works,
    superviseIntervalSeconds: seconds,
    monitorIntervalSeconds: seconds,
  });
}
