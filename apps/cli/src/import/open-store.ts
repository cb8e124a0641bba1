import { setTimeout as sleep } from 'node:timers/promises';
import {
  DataFolder,
  type Lifetime,
  Log,
  migrate,
  Platform,
  type Settings,
  startService,
} from '#platform';
import { loadService } from '../runtime/services.js';
import { connectAllSchemas } from '../runtime/storage.js';
import { localStore, serverStore, type Store } from './stores.js';

/** Long enough for a server that holds the folder to finish its first start. */
const WAIT_FOR_FOLDER_MS = 60_000;

export async function openStore(settings: Settings, lifetime: Lifetime): Promise<Store> {
  if (!settings.embedded) return openDatabase(settings, lifetime);

  const deadline = Date.now() + WAIT_FOR_FOLDER_MS;
  for (let attempt = 0; Date.now() < deadline; attempt++) {
    const folder = await DataFolder.take(settings.dataDir);
    if (folder) {
      lifetime.add(folder);
      return openDatabase(settings, lifetime);
    }
    const server = await DataFolder.serverOf(settings.dataDir);
    if (server) return serverStore(server);
    if (attempt === 0) console.error(`Waiting for the process that holds ${settings.dataDir}...`);
    await sleep(500);
  }
  throw await DataFolder.inUseError(settings.dataDir);
}

async function openDatabase(settings: Settings, lifetime: Lifetime): Promise<Store> {
  const log = Log.open(settings);
  const database = await connectAllSchemas(settings, log, lifetime);
  await migrate(database);
  const platform = lifetime.add(await Platform.open({ settings, log, database, oneOff: true }));
  lifetime.add(await startService(platform, await loadService('intel')));
  return localStore(platform.bus);
}
