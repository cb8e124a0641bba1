import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { createFirstOwner, SERVICE_NAMES } from '#contracts';
import { createGateway, type GatewayOptions } from '#gateway';
import { importFiles } from '#intel-reader';
import {
  type Bus,
  Lifetime,
  listen,
  Log,
  migrate,
  PACKAGE_ROOT,
  Platform,
  type PlatformOptions,
  randomBase62,
  requireSecret,
  Settings,
  StartError,
  startService,
  stopSignal,
  warnOfWrongSecret,
} from '#platform';
import { localStore } from '../import/stores.js';
import { loadAllServices } from '../runtime/services.js';
import {
  assertSecretsKept,
  connectAllSchemas,
  takeDataFolder,
  withFolderSecrets,
} from '../runtime/storage.js';
import { banner } from './banner.js';

export function serve({ starter = false }: { starter?: boolean }): Promise<void> {
  // On a machine with much memory, V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=20');
  return Lifetime.run(async (lifetime) => {
    const given = new Settings(process.env);
    const stopped = stopSignal();
    const folder = await takeDataFolder(given, lifetime);
    if (!folder) requireSecret(given);
    const log = Log.open(given);
    const database = await connectAllSchemas(given, log, lifetime);
    await assertSecretsKept(folder, given, database);
    const settings = await withFolderSecrets(given, folder);
    await migrate(database);
    await warnOfWrongSecret(database.dataSource.manager, settings, log);
    const platform = await startServices({ settings, log, database }, lifetime);
    if (starter) await loadStarter(platform.bus);

    const importToken = randomBase62(40);
    const options: GatewayOptions = {
      localServices: SERVICE_NAMES,
      importToken: folder ? importToken : undefined,
      starting: true,
    };
    const gateway = lifetime.add(await createGateway(platform, options));
    const url = await listen(gateway.server, settings);
    await folder?.announce({ pid: process.pid, url, token: importToken });

    // Last, because the sign-in is shown once and a start that fails must not use that up.
    const owner = folder && (await platform.bus.send(createFirstOwner, null));
    const adminKeyFile = given.values.BARTIZAN_ADMIN_KEY ? undefined : folder?.secretsFile;
    console.log(banner({ url, owner, dataDir: folder?.path, adminKeyFile, starter }));
    options.starting = false;
    await stopped;
    await gateway.drain();
  });
}

async function startServices(options: PlatformOptions, lifetime: Lifetime): Promise<Platform> {
  const platform = lifetime.add(await Platform.open(options));
  for (const service of await loadAllServices()) {
    lifetime.add(await startService(platform, service));
  }
  // Jobs call the services, so they stop first.
  lifetime.add({ close: () => platform.jobs?.stop() });
  return platform;
}

async function loadStarter(bus: Bus): Promise<void> {
  const store = localStore(bus);
  const folder = join(PACKAGE_ROOT, 'examples', 'starter');
  for await (const report of importFiles([folder], { sink: store })) {
    if (report.outcome !== 'failed') continue;
    throw new StartError(`Cannot load ${report.file}: ${report.reason}.`);
  }
  await store.settle();
}
