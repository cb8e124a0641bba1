import { type DataSource, MigrationExecutor } from 'typeorm';
import { StartError } from '../common/start-error.js';
import type { Database } from '../database/database.js';
import { installJobSchema } from '../jobs/boss.js';

/** Any constant would do. This one spells "bart". */
const MIGRATION_LOCK = 0x62617274;

/** Applies pending migrations and returns their names. Parallel runs wait for each other. */
export async function migrate(database: Database): Promise<string[]> {
  const { dataSource } = database;
  const runner = dataSource.createQueryRunner();
  try {
    await runner.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await runner.query('CREATE SCHEMA IF NOT EXISTS platform');
    const executor = new MigrationExecutor(dataSource, runner);
    executor.transaction = 'each';
    const applied = await executor.executePendingMigrations();
    await installJobSchema(runner, database.embedded);
    return applied.map((migration) => migration.name);
  } finally {
    await runner.query('SELECT pg_advisory_unlock($1)', [MIGRATION_LOCK]);
    await runner.release();
  }
}

/** Brings only the job queue's tables up to this release. */
export async function migrateJobs({ dataSource, embedded }: Database): Promise<void> {
  const runner = dataSource.createQueryRunner();
  await installJobSchema(runner, embedded).finally(() => runner.release());
}

export async function assertMigrated(dataSource: DataSource): Promise<void> {
  const pending = await new MigrationExecutor(dataSource).getPendingMigrations();
  if (pending.length === 0) return;
  throw new StartError('The database is behind this release. Run `bartizan migrate` first.');
}

/** The SQL that would make the tables match the entities. Empty when the migrations are right. */
export async function schemaDrift(dataSource: DataSource): Promise<string[]> {
  const { upQueries } = await dataSource.driver.createSchemaBuilder().log();
  return upQueries.map(({ query }) => query);
}
