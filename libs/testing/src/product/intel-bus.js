import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { importFiles } from '#intel-reader';
import { Log, Platform, Settings, startService } from '#platform';
import { localStore } from '../../../../dist/apps/cli/src/import/stores.js';
import { Lifetime } from '../../../../dist/libs/platform/src/runtime/lifetime.js';
import { loadService } from '../../../../dist/apps/cli/src/runtime/services.js';
import { connectAllSchemas } from '../../../../dist/apps/cli/src/runtime/storage.js';
import { newFolder } from '../scratch/scratch.js';
import { newStore } from './stores.js';

/** Writes files into a new folder, objects as JSON, and returns their paths. */
export function saveFiles(files) {
  const folder = newFolder();
  return Object.entries(files).map(([name, content]) => {
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
    return join(folder, name);
  });
}

/** The intel service in this process, for the messages that other services send it. */
export function useIntelBus() {
  const intel = {
    send: (message, request) => intel.bus.send(message, request),
    async importPaths(paths, exclude) {
      const sink = localStore(intel.bus);
      const reports = [];
      for await (const report of importFiles(paths, { sink, exclude })) reports.push(report);
      await sink.settle();
      return reports;
    },
    import: (files) => intel.importPaths(saveFiles(files)),
  };
  let stop, stopped, store;

  beforeAll(async () => {
    store = await newStore();
    const settings = new Settings({ ...store.env, BARTIZAN_OFFLINE: '1' });
    await new Promise((started, failed) => {
      stopped = Lifetime.run(async (lifetime) => {
        const log = Log.open(settings);
        const database = await connectAllSchemas(settings, log, lifetime);
        const platform = await Platform.open({ settings, log, database, oneOff: true });
        intel.bus = lifetime.add(platform).bus;
        lifetime.add(await startService(platform, await loadService('intel')));
        started();
        await new Promise((resolve) => (stop = resolve));
      }).catch(failed);
    });
  });
  afterAll(async () => {
    stop?.();
    await stopped;
    await store.drop();
  });
  return intel;
}
