import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import {
  backupText,
  type DataFolder,
  Lifetime,
  Log,
  messageOf,
  Settings,
  StartError,
} from '#platform';
import { connectAllSchemas, takeDataFolder } from '../runtime/storage.js';

export function runBackup(file: string): Promise<void> {
  if (file !== '-' && existsSync(file)) throw new StartError(`${file} exists. Name a new file.`);
  return Lifetime.run(async (lifetime) => {
    const settings = new Settings(process.env);
    const folder = await takeDataFolder(settings, lifetime);
    const { dataSource } = await connectAllSchemas(settings, Log.open(settings), lifetime);
    const text = backupText(dataSource);
    const gzip = createGzip({ level: constants.Z_BEST_SPEED });
    if (file === '-') return pipeline(text, gzip, process.stdout);

    // Under another name until it is whole, so that half a backup is never taken for one.
    const draft = `${file}.part`;
    try {
      await pipeline(text, gzip, createWriteStream(draft, { mode: 0o600, flush: true }));
      await rename(draft, file);
    } catch (error) {
      await rm(draft, { force: true });
      throw new StartError(`Cannot write ${file}: ${messageOf(error)}`);
    }
    const secret = secretOf(settings, folder);
    console.log(`Wrote ${file}.`);
    if (secret) console.log(`A restore also needs ${secret}, which is not in it.`);
  });
}

/** Null for a folder that only `import` has used, as nothing in it is encrypted. */
function secretOf(settings: Settings, folder: DataFolder | null): string | null {
  if (!folder || settings.values.BARTIZAN_SECRET) return 'BARTIZAN_SECRET';
  return existsSync(folder.secretsFile) ? folder.secretsFile : null;
}
