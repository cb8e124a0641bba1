import { exitWithError, StartError } from '../common/start-error.js';
import type { Database } from '../database/database.js';
import { Log } from '../logging/log.js';
import { requireSecret } from '../secrets/secret.js';
import { warnOfWrongSecret } from '../secrets/stored-keys.js';
import { Settings } from '../settings/settings.js';
import { connectDatabase } from '../storage/connect.js';
import { assertMigrated } from '../storage/migrate.js';
import { Lifetime, stopSignal } from './lifetime.js';
import { listen } from './listen.js';
import { Platform } from './platform.js';
import { type ServiceDefinition, startService } from './service.js';

export interface ProcessContext {
  settings: Settings;
  log: Log;
  lifetime: Lifetime;
}

export interface RunningProcess {
  url: string | null;
  /** The first step of stopping, before anything is closed. */
  drain: () => Promise<void>;
}

/** Runs one process of a cluster until it is told to stop. */
export function runProcess(
  name: string,
  start: (context: ProcessContext) => Promise<RunningProcess>,
): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const settings = new Settings(process.env);
    if (!settings.values.REDIS_URL) {
      throw new StartError('REDIS_URL is required by `service`. For one process, use `serve`.');
    }
    requireSecret(settings);
    const stopped = stopSignal();
    const { url, drain } = await start({ settings, log: Log.open(settings), lifetime });
    console.log(`Bartizan ${name} is running${url ? ` at ${url}` : ''}`);
    await stopped;
    await drain();
  }).catch(exitWithError);
}

/** Its only HTTP is the health probes. Without PORT it has none, so replicas can share a host. */
export function runService(service: ServiceDefinition): Promise<void> {
  return runProcess(service.name, async (context) => {
    const { settings, log, lifetime } = context;
    const database = await connectOwn(service, context);
    const name = `bartizan-${service.name}`;
    const platform = lifetime.add(await Platform.open({ settings, log, database, name }));
    lifetime.add(await startService(platform, service));
    const drain = async (): Promise<void> => platform.jobs?.withdraw();
    if (settings.values.PORT === undefined) return { url: null, drain };
    const { probeServer } = await import('./probes.js');
    return { url: await listen(lifetime.add(probeServer(platform)), settings), drain };
  });
}

async function connectOwn(
  { name, storage }: ServiceDefinition,
  { settings, log, lifetime }: ProcessContext,
): Promise<Database | undefined> {
  if (!storage) return undefined;
  if (settings.embedded) throw new StartError(`DATABASE_URL is required by \`service ${name}\`.`);
  const database = lifetime.add(
    await connectDatabase(settings, [storage], log, { isReplica: true }),
  );
  await assertMigrated(database.dataSource);
  await warnOfWrongSecret(database.dataSource.manager, settings, log);
  return database;
}
