import pg from 'pg';
import { FairQueue, type Release, SHED } from '../limits/fair-queue.js';
import { Pacer } from '../limits/pacer.js';
import { currentCallerKey } from '../logging/request-context.js';

type Connected = (
  error: Error | undefined,
  client: pg.PoolClient | undefined,
  release: (error?: Error) => void,
) => void;

/** The driver's pool is first come, first served, so one caller's backlog would delay everybody. */
export class FairPool extends pg.Pool {
  private readonly queue = new FairQueue({
    slots: this.options.max,
    slotsPerCaller: Math.max(1, Math.floor(this.options.max * 0.75)),
  });

  /** With more than one connection, a long query holds up nobody else. */
  private readonly pacer = this.options.max === 1 ? new Pacer() : undefined;

  get queriesWaiting(): number {
    return this.queue.waiting;
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Connected): void;
  override connect(callback?: Connected): Promise<pg.PoolClient> | void {
    const connecting = this.connectWhenAdmitted();
    if (!callback) return connecting;
    connecting.then(
      (client) => callback(undefined, client, (error) => client.release(error)),
      (error: Error) => callback(error, undefined, () => undefined),
    );
  }

  private async acquireSlot(caller: string): Promise<Release> {
    this.pacer?.recordActivity(caller);
    const releaseSlot = await this.queue.acquire(caller, this.options.connectionTimeoutMillis ?? 0);
    // These are the driver's own words, by which an outage is recognised.
    if (releaseSlot === SHED) throw new Error('timeout exceeded when trying to connect');
    const pause = this.pacer?.pause(caller);
    if (pause) {
      releaseSlot();
      return pause.then(() => this.acquireSlot(caller));
    }
    const started = performance.now();
    return () => {
      this.pacer?.charge(caller, performance.now() - started);
      releaseSlot();
    };
  }

  private async connectWhenAdmitted(): Promise<pg.PoolClient> {
    const releaseSlot = await this.acquireSlot(currentCallerKey());
    try {
      const client = await super.connect();
      const release = client.release.bind(client);
      client.release = (error) => {
        release(error);
        releaseSlot();
      };
      return client;
    } catch (error) {
      releaseSlot();
      throw error;
    }
  }
}
