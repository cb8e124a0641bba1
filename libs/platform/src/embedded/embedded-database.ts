import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { PoolConfig } from 'pg';
import { messageOf, StartError } from '../start-error.js';
import type { ToWorker } from './protocol.js';
import { WorkerSocket } from './worker-socket.js';

const CREATOR = new URL('./creator.js', import.meta.url);
const WORKER = new URL('./worker.js', import.meta.url);

/**
 * PGlite behind the stock `pg` driver. It has one session, so the pool holds one connection and
 * transactions take turns. Adapters that share the session mix up parallel transactions.
 */
export class EmbeddedDatabase {
  private connections = 0;

  private constructor(private readonly worker: Worker) {}

  static async open(dataDir: string): Promise<EmbeddedDatabase> {
    const folder = join(dataDir, 'database');
    const options = { workerData: { folder } };
    try {
      if (!existsSync(folder)) await once(new Worker(CREATOR, options), 'exit');
      const worker = new Worker(WORKER, options);
      await once(worker, 'message');
      // No error listener from here on: if the database crashes, the process must end with it.
      return new EmbeddedDatabase(worker);
    } catch (error) {
      throw new StartError(`Cannot open the embedded database in ${folder}: ${messageOf(error)}`);
    }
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
    const exited = once(this.worker, 'exit');
    this.worker.postMessage({ type: 'close' } satisfies ToWorker);
    await exited;
  }
}
