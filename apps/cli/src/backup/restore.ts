import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { QueryFailedError } from 'typeorm';
import {
  badBackup,
  Jobs,
  Lifetime,
  Log,
  messageOf,
  migrateJobs,
  requireSecret,
  reencrypt,
  restoreBackup,
  Settings,
  vacuumRestored,
} from '#platform';
import {
  assertSecretsKept,
  connectAllSchemas,
  takeDataFolder,
  withFolderSecrets,
} from '../runtime/storage.js';

interface RestoreOptions {
  replace?: boolean;
  withoutSecret?: boolean;
}

const WRONG_SECRET =
  "its credentials are encrypted under another secret. Set BARTIZAN_SECRET to the source's, " +
  "or for an embedded database copy the source's secrets.json into the data folder. " +
  'If it is lost, pass --without-secret';

async function* linesIn(file: string): AsyncGenerator<string> {
  const bytes = file === '-' ? process.stdin : createReadStream(file);
  // An error in either stream ends the last one, and so the loop below.
  const input = pipeline(bytes, createGunzip(), () => undefined);
  try {
    yield* createInterface({ input });
  } catch (error) {
    throw badBackup(`${file === '-' ? 'the input' : file} ${faultOf(error)}`);
  }
}

function faultOf(error: unknown): string {
  const message = messageOf(error);
  if (message === 'incorrect header check') {
    return 'is not gzipped. If it has been unpacked, pack it again with `gzip`';
  }
  const isOfGzip = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
  return `${isOfGzip ? 'is damaged or cut short' : 'cannot be read'} (${message})`;
}

/** Printed whole, the error would show the rows that were being written, password hashes too. */
function withoutRows(error: unknown): never {
  throw error instanceof QueryFailedError
    ? badBackup(`Postgres answered: ${error.message}`)
    : error;
}

export function runRestore(file: string, options: RestoreOptions): Promise<void> {
  const { replace = false, withoutSecret = false } = options;
  return Lifetime.run(async (lifetime) => {
    const given = new Settings(process.env);
    const folder = await takeDataFolder(given, lifetime);
    if (!folder) requireSecret(given);
    const database = await connectAllSchemas(given, Log.open(given), lifetime);
    if (!withoutSecret) await assertSecretsKept(folder, given, database);
    const settings = await withFolderSecrets(given, folder);
    await migrateJobs(database);
    const terms = { works: false, keptDays: settings.values.BARTIZAN_JOB_DAYS };
    // Its timers would warn of time-outs while a long restore holds the one embedded connection.
    const silent = Log.open(new Settings({ BARTIZAN_LOG_LEVEL: 'silent' }));
    const jobs = await Jobs.start(database, terms, silent);
    lifetime.add({ close: () => jobs.stop() });

    const { rows, made_at, release } = await database.dataSource
      .transaction(async (db) => {
        const restored = await restoreBackup(db, jobs, linesIn(file), { replace });
        const { unreadable } = await reencrypt(db, settings, database.sealed);
        if (unreadable.length > 0 && !withoutSecret) throw badBackup(WRONG_SECRET);
        return restored;
      })
      .catch(withoutRows);
    console.log(`Restored ${rows} rows from the backup of ${made_at} (release ${release}).`);
    await vacuumRestored(database.dataSource.manager).catch((error: unknown) =>
      console.error(`The tables could not be vacuumed, which loses nothing: ${messageOf(error)}`),
    );
  });
}
