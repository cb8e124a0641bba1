import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { PoolConfig } from 'pg';
import { messageOf, StartError } from '../common/start-error.js';
import type { Log } from '../logging/log.js';
import { diskShortage } from './disk.js';
import type { FromWorker, ToWorker } from './protocol.js';
import { WorkerSocket } from './worker-socket.js';

const CREATOR = new URL('./creator.js', import.meta.url);
const WORKER = new URL('./worker.js', import.meta.url);
const NEW_DATABASE_MIB = 48;

/**
 * PGlite behind the stock `pg` driver. It has one session, so the pool holds one connection and
 * transactions run one at a time. Adapters that share the session mix up parallel transactions.
 */
export class EmbeddedDatabase {
  private connections = 0;

  /** While the disk is nearly full, the database takes no writes. */
  isDiskFull = false;

  private constructor(
    private readonly worker: Worker,
    private readonly crashed: () => void,
    private readonly log: Log,
  ) {
    worker.on('message', (message: FromWorker) => {
      if (message.type === 'disk') this.noteDisk(message.shortage);
    });
  }

  static async open(dataDir: string, log: Log): Promise<EmbeddedDatabase> {
    const folder = join(dataDir, 'database');
    const options = { workerData: { folder } };
    const isNew = !existsSync(folder);
    const shortage = diskShortage(dataDir, isNew ? NEW_DATABASE_MIB : 0);
    if (shortage) throw new StartError(`${shortage} Free some, or set BARTIZAN_DATA_DIR.`);
    const crashed = (): never => {
      const cause = diskShortage(dataDir) ?? `Check the disk of ${dataDir}.`;
      // Nothing catches this, so the process ends. The next start recovers every commit.
      throw new Error(`The embedded database has crashed. ${cause}`);
    };
    try {
      if (isNew) await once(new Worker(CREATOR, options), 'exit');
      const worker = new Worker(WORKER, options).once('exit', crashed);
      await once(worker, 'message').catch((error: unknown) => {
        worker.off('exit', crashed);
        throw error;
      });
      // No error listener from here on: if the database crashes, the process must end with it.
      return new EmbeddedDatabase(worker, crashed, log);
    } catch (error) {
      throw new StartError(`Cannot open the embedded database in ${folder}: ${messageOf(error)}`);
    }
  }

  private noteDisk(shortage: string | null): void {
    this.isDiskFull = shortage !== null;
    if (shortage) this.log.error(`${shortage} Writes are refused until there is room.`);
    else this.log.warn('The disk has room again, so writes are taken.');
  }

  poolOptions(): PoolConfig {
    return {
      // Named so that PGHOST, PGSSLMODE and the like in the environment have no effect.
      host: 'embedded',
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
      // Using the pool inside a transaction would otherwise wait for ever.
      connectionTimeoutMillis: 60_000,
      stream: () => new WorkerSocket(this.worker, ++this.connections),
    };
  }

  async close(): Promise<void> {
    const exited = once(this.worker.off('exit', this.crashed), 'exit');
    this.worker.postMessage({ type: 'close' } satisfies ToWorker);
    await exited;
  }
}
