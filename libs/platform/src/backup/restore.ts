import { type EntityManager, type Migration, MigrationExecutor } from 'typeorm';
import { declaredJobs } from '#contracts';
import type { Jobs } from '../jobs/jobs.js';
import { foreignKeysIn, ownSchemas, tablesIn } from './catalog.js';
import { badBackup, Entry, FORMAT, Header, parseLine } from './format.js';
import { TableLoader } from './table-loader.js';

export interface Restored extends Header {
  rows: number;
}

type Lines = AsyncIterableIterator<string>;

/**
 * Builds the tables as they were at the backup, fills them, and migrates them to this release.
 * `db` is a transaction, so that a failure at any point leaves the database as it was.
 */
export async function restoreBackup(
  db: EntityManager,
  jobs: Jobs,
  lines: Lines,
  { replace }: { replace: boolean },
): Promise<Restored> {
  const header = await readHeader(lines);
  // By its tables and not its migrations: another program may have a schema named `auth` here.
  if (!replace && (await tablesIn(db)).length > 0) {
    throw badBackup('this database is in use already. Pass --replace to overwrite all of it');
  }
  await db.query(`DROP SCHEMA IF EXISTS ${ownSchemas(db.dataSource).join()} CASCADE`);
  await db.query('CREATE SCHEMA platform; DELETE FROM jobs.job');

  const executor = new MigrationExecutor(db.dataSource, db.queryRunner);
  for (const migration of await migrationsOf(header, executor)) {
    await executor.executeMigration(migration);
  }
  // Without these, tables and rows can come in any order.
  const foreignKeys = await foreignKeysIn(db);
  for (const { drop } of foreignKeys) await db.query(drop);
  const rows = await load(db, jobs, lines);
  for (const { add } of foreignKeys) await db.query(add);
  await executor.executePendingMigrations();
  return { ...header, rows };
}

/** For after the commit, as the embedded database has no autovacuum. */
export async function vacuumRestored(db: EntityManager): Promise<void> {
  const tables = await tablesIn(db);
  await db.query(`VACUUM ${tables.map(({ name }) => name).join()}`);
}

async function readHeader(lines: Lines): Promise<Header> {
  const first = await lines.next();
  const header = first.done ? null : parseLine(first.value, Header);
  if (!header) throw badBackup('this is not a file that `bartizan backup` wrote');
  if (header.version > FORMAT.version) throw tooNew(header);
  return header;
}

function tooNew({ release }: Header): Error {
  return badBackup(`the backup is of a later release (${release}). Restore it with that one`);
}

async function migrationsOf(header: Header, executor: MigrationExecutor): Promise<Migration[]> {
  const known = await executor.getPendingMigrations();
  const wanted = known.filter(({ name }) => header.migrations.includes(name));
  if (wanted.length < header.migrations.length) throw tooNew(header);
  return wanted;
}

async function load(db: EntityManager, jobs: Jobs, lines: Lines): Promise<number> {
  const tables = await tablesIn(db);
  // Migrations put a first row into some.
  await db.query(`TRUNCATE ${tables.map(({ name }) => name).join()}`);
  let loader: TableLoader | undefined;
  let rows = 0;
  let hasEnded = false;
  let lineNumber = 1;
  const damaged = (): Error => badBackup(`line ${lineNumber} of the backup is damaged`);

  // It reads on past the end mark, because gzip's checksum comes after it.
  for await (const line of lines) {
    lineNumber++;
    if (line.trim() === '') continue;
    const entry = parseLine(line, Entry);
    if (!entry || hasEnded) throw damaged();
    if (Array.isArray(entry)) {
      if (!loader) throw damaged();
      await loader.add(line);
      rows++;
    } else if ('table' in entry) {
      await loader?.finish();
      const table = tables.find(({ name }) => name === entry.table);
      if (!table) throw badBackup(`the backup has a table ${entry.table} that no release made`);
      loader = new TableLoader(db, table, entry.columns);
    } else if ('job' in entry) {
      await requeue(db, jobs, entry);
    } else {
      hasEnded = true;
    }
  }
  if (!hasEnded) throw badBackup('the backup is cut short');
  await loader?.finish();
  return rows;
}

/** Jobs are enqueued again and not copied, as the queue's tables differ between its versions. */
async function requeue(
  db: EntityManager,
  jobs: Jobs,
  { job: name, data, due_at }: Extract<Entry, { job: string }>,
): Promise<void> {
  const job = declaredJobs().find((declared) => declared.name === name);
  const delaySeconds = Math.max(0, Math.round((Date.parse(due_at) - Date.now()) / 1000));
  if (job) await jobs.enqueue(db, job, data, { delaySeconds });
}
