import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import {
  badBackup,
  Jobs,
  Log,
  messageOf,
  migrateJobs,
  requireSecret,
  reseal,
  restoreBackup,
  Settings,
} from '#platform';
import { Lifetime } from '../runtime/lifetime.js';
import { connectWhole, takeDataFolder } from '../runtime/storage.js';

interface RestoreOptions {
  replace?: boolean;
  withoutSecret?: boolean;
}

const WRONG_SECRET =
  "its credentials are encrypted under another secret. Set BARTIZAN_SECRET to the source's, " +
  'which an embedded database keeps in secrets.json. If it is lost, pass --without-secret';

async function* linesIn(file: string): AsyncGenerator<string> {
  const bytes = file === '-' ? process.stdin : createReadStream(file);
  // An error in either stream ends the last one, and so the loop below.
  const input = pipeline(bytes, createGunzip(), () => undefined);
  try {
    yield* createInterface({ input });
  } catch (error) {
    const isNotGzip = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
    const what = isNotGzip ? 'is damaged, cut short or not a gzipped backup' : 'cannot be read';
    throw badBackup(`${file} ${what} (${messageOf(error)})`);
  }
}

export function runRestore(file: string, options: RestoreOptions): Promise<void> {
  const { replace = false, withoutSecret = false } = options;
  return Lifetime.run(async (lifetime) => {
    const given = new Settings(process.env);
    const folder = await takeDataFolder(given, lifetime);
    const settings = folder ? given.withDefaults(await folder.secrets()) : given;
    requireSecret(settings);
    const log = Log.open(settings);
    const database = await connectWhole(settings, log, lifetime);
    await migrateJobs(database);
    const terms = { works: false, keptDays: settings.values.BARTIZAN_JOB_DAYS };
    const jobs = await Jobs.start(database, terms, log);
    lifetime.keep({ close: () => jobs.stop() });

    const { rows, made_at, release } = await database.dataSource.transaction(async (db) => {
      const restored = await restoreBackup(db, jobs, linesIn(file), { replace });
      const { unreadable } = await reseal(db, settings, database.sealed);
      if (unreadable.length > 0 && !withoutSecret) throw badBackup(WRONG_SECRET);
      return restored;
    });
    console.log(`Restored ${rows} rows from the backup of ${made_at} (release ${release}).`);
  });
}
