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
  return lifetime.add(folder);
}

/** New secrets would leave the stored credentials unreadable, with nothing to say so. */
export async function assertSecretsKept(
  folder: DataFolder | null,
  { values }: Settings,
  { dataSource }: Database,
): Promise<void> {
  if (!folder || values.BARTIZAN_SECRET || (await folder.hasSecret())) return;
  // An import or a migration creates a database that has never needed a secret.
  const found = (sql: string): Promise<boolean> =>
    dataSource.query<unknown[]>(sql).then((rows) => rows.length > 0);
  const isMigrated = await found("SELECT WHERE to_regclass('auth.accounts') IS NOT NULL");
  if (!isMigrated || !(await found('SELECT FROM auth.accounts LIMIT 1'))) return;
  throw new StartError(
    `${folder.secretsFile} is missing or has no secret, and the data beside it was encrypted with one. ` +
      'Restore the file, or set BARTIZAN_SECRET to that secret. If it is lost, set a new one: ' +
      "assets' credentials and webhooks' URLs must then be entered again.",
  );
}

/** The settings with the folder's secrets, where the operator gives none. */
export async function withFolderSecrets(
  given: Settings,
  folder: DataFolder | null,
): Promise<Settings> {
  const isSecretGiven = given.values.BARTIZAN_SECRET !== undefined;
  return folder ? given.withDefaults(await folder.secrets({ isSecretGiven })) : given;
}

/** A connection that knows the tables of every service. */
export async function connectAllSchemas(
  settings: Settings,
  log: Log,
  lifetime: Lifetime,
): Promise<Database> {
  return lifetime.add(await connectDatabase(settings, storageOf(await loadAllServices()), log));
}
