import pg from 'pg';
import { DataSource } from 'typeorm';
import { messageOf, StartError } from '../common/start-error.js';
import type { Database, Storage } from '../database/database.js';
import { FairPool } from '../database/fair-pool.js';
import { Autovacuum } from '../embedded/autovacuum.js';
import { EmbeddedDatabase } from '../embedded/embedded-database.js';
import { CreateLeases1798000000000 } from '../jobs/leases-migration.js';
import { Lease } from '../jobs/leases.js';
import type { Log } from '../logging/log.js';
import {
  CreateLastingKeys1798000013000,
  LASTING_KEYS,
  PersistentKey,
} from '../secrets/stored-keys.js';
import type { Settings } from '../settings/settings.js';

const PLATFORM_STORAGE: Storage = {
  entities: [Lease, PersistentKey],
  migrations: [CreateLeases1798000000000, CreateLastingKeys1798000013000],
  sealed: [LASTING_KEYS],
};

function serverPool({ values }: Settings, isReplica: boolean): object {
  // A frozen replica would hold its locks against the others for ever. This is a statement and not
  // a start-up parameter, which PgBouncer refuses.
  const limitIdleness = `SET idle_in_transaction_session_timeout = '${values.BARTIZAN_STALL_SECONDS}s'`;
  return {
    max: values.BARTIZAN_DATABASE_POOL,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    // The system's default takes two hours to notice a server that has vanished.
    keepAliveInitialDelayMillis: 5000,
    onConnect: isReplica ? (client: pg.Client) => client.query(limitIdleness) : undefined,
  };
}

/** On the embedded database, the caller must hold the data folder's lock. */
export async function connectDatabase(
  settings: Settings,
  storages: Storage[],
  log: Log,
  { isReplica = false }: { isReplica?: boolean } = {},
): Promise<Database> {
  const embedded = settings.embedded ? await EmbeddedDatabase.open(settings.dataDir, log) : null;
  const all = [PLATFORM_STORAGE, ...storages];
  const dataSource = new DataSource({
    type: 'postgres',
    driver: { ...pg, Pool: FairPool },
    url: settings.values.DATABASE_URL,
    schema: 'platform',
    applicationName: 'bartizan',
    entities: all.flatMap((storage) => storage.entities),
    migrations: all.flatMap((storage) => storage.migrations),
    installExtensions: false,
    poolErrorHandler: (error: unknown) => log.warn('Lost a database connection', { err: error }),
    extra: embedded?.poolOptions() ?? serverPool(settings, isReplica),
  });

  try {
    await dataSource.initialize();
  } catch (error) {
    await embedded?.close();
    const place = embedded ? 'the embedded database' : 'Postgres at DATABASE_URL';
    throw new StartError(`Cannot reach ${place}: ${messageOf(error)}`);
  }

  const autovacuum = embedded && new Autovacuum(dataSource, log);
  return {
    dataSource,
    isDiskFull: () => embedded?.isDiskFull ?? false,
    embedded: embedded !== null,
    sealed: all.flatMap((storage) => storage.sealed ?? []),
    async close() {
      await autovacuum?.stop();
      await dataSource.destroy();
      await embedded?.close();
    },
  };
}
