import { existsSync } from 'node:fs';
import {
  connectDatabase,
  type Database,
  DataFolder,
  type Lifetime,
  type Log,
  type Settings,
  StartError,
} from '#platform';
import { loadAllServices, storageOf } from './services.js';

/** Null when the database is a server, which needs no folder. */
export async function takeDataFolder(
  settings: Settings,
  lifetime: Lifetime,
): Promise<DataFolder | null> {
  if (!settings.embedded) return null;
  const folder = await DataFolder.take(settings.dataDir);
  if (!folder) throw await DataFolder.inUseError(settings.dataDir);
  return lifetime.keep(folder);
}

/** New secrets would leave the stored credentials unreadable, with nothing to say so. */
export async function assertSecretsKept(
  folder: DataFolder | null,
  { values }: Settings,
  { dataSource }: Database,
): Promise<void> {
  if (!folder || values.BARTIZAN_SECRET || existsSync(folder.secretsFile)) return;
  // An import or a migration creates a database that has never needed a secret.
  const found = (sql: string): Promise<boolean> =>
    dataSource.query<unknown[]>(sql).then((rows) => rows.length > 0);
  const isMigrated = await found("SELECT WHERE to_regclass('auth.accounts') IS NOT NULL");
  if (!isMigrated || !(await found('SELECT FROM auth.accounts LIMIT 1'))) return;
  throw new StartError(
    `${folder.secretsFile} is missing, and the data beside it was encrypted with the secret in it. ` +
      'Restore the file, or set BARTIZAN_SECRET to that secret. If it is lost, set a new one: ' +
      "assets' credentials and webhooks' URLs must then be entered again.",
  );
}

/** A connection that knows the tables of every service. */
export async function connectWhole(
  settings: Settings,
  log: Log,
  lifetime: Lifetime,
): Promise<Database> {
  return lifetime.keep(await connectDatabase(settings, storageOf(await loadAllServices()), log));
}
