import type { ServiceName } from '#contracts';
import {
  assertMigrated,
  connectDatabase,
  type Database,
  Log,
  Platform,
  requireSecret,
  type ServiceDefinition,
  Settings,
  StartError,
  startService,
} from '#platform';
import { Lifetime, stopSignal } from '../runtime/lifetime.js';
import { listen } from '../runtime/listen.js';
import { loadService } from '../runtime/services.js';
import { probeServer } from './probes.js';

interface Running {
  url: string | null;
  /** The first step of stopping, before anything is closed. */
  drain: () => Promise<void>;
}

export function runService(name: string): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const settings = new Settings(process.env);
    if (!settings.values.REDIS_URL) {
      throw new StartError('REDIS_URL is required by `service`. For one process, use `serve`.');
    }
    requireSecret(settings);
    const stopped = stopSignal();
    const log = Log.open(settings);
    const { url, drain } =
      name === 'gateway'
        ? await startGateway(settings, log, lifetime)
        : await startBackEnd(await loadService(name as ServiceName), settings, log, lifetime);
    console.log(`Bartizan ${name} is running${url ? ` at ${url}` : ''}`);
    await stopped;
    await drain();
  });
}

async function startGateway(settings: Settings, log: Log, lifetime: Lifetime): Promise<Running> {
  const { createGateway } = await import('#gateway');
  const platform = lifetime.keep(await Platform.open({ settings, log, name: 'bartizan-gateway' }));
  const gateway = lifetime.keep(await createGateway(platform, { localServices: [] }));
  return { url: await listen(gateway.server, settings), drain: () => gateway.drain() };
}

/** Its only HTTP is the health probes. Without PORT it has none, so replicas can share a host. */
async function startBackEnd(
  service: ServiceDefinition,
  settings: Settings,
  log: Log,
  lifetime: Lifetime,
): Promise<Running> {
  const database = await connectOwn(service, settings, log, lifetime);
  const name = `bartizan-${service.name}`;
  const platform = lifetime.keep(await Platform.open({ settings, log, database, name }));
  lifetime.keep(await startService(platform, service));
  const drain = async (): Promise<void> => platform.jobs?.withdraw();
  if (settings.values.PORT === undefined) return { url: null, drain };
  return { url: await listen(lifetime.keep(probeServer(platform)), settings), drain };
}

async function connectOwn(
  { name, storage }: ServiceDefinition,
  settings: Settings,
  log: Log,
  lifetime: Lifetime,
): Promise<Database | undefined> {
  if (!storage) return undefined;
  if (settings.embedded) throw new StartError(`DATABASE_URL is required by \`service ${name}\`.`);
  const database = lifetime.keep(
    await connectDatabase(settings, [storage], log, { isReplica: true }),
  );
  await assertMigrated(database.dataSource);
  return database;
}
