import pg from 'pg';
import { FairQueue, type Release, SHED } from '../limits/fair-queue.js';
import { Pacer } from '../limits/pacer.js';
import { currentCallerKey } from '../logging/request-context.js';

type Connected = (
  error: Error | undefined,
  client: pg.PoolClient | undefined,
  release: (error?: Error) => void,
) => void;

/** The driver's pool serves queries as they came, so one caller's backlog would delay everybody's. */
export class FairPool extends pg.Pool {
  private readonly turns = new FairQueue({
    slots: this.options.max,
    slotsPerCaller: Math.max(1, Math.floor(this.options.max * 0.75)),
  });

  /** With more than one connection, a long query holds up nobody else. */
  private readonly pacer = this.options.max === 1 ? new Pacer() : undefined;

  get queriesWaiting(): number {
    return this.turns.waiting;
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Connected): void;
  override connect(callback?: Connected): Promise<pg.PoolClient> | void {
    const connecting = this.connectInTurn();
    if (!callback) return connecting;
    connecting.then(
      (client) => callback(undefined, client, (error) => client.release(error)),
      (error: Error) => callback(error, undefined, () => undefined),
    );
  }

  private async takeTurn(caller: string): Promise<Release> {
    this.pacer?.note(caller);
    const endTurn = await this.turns.acquire(caller, this.options.connectionTimeoutMillis ?? 0);
    // These are the driver's own words, by which an outage is recognised.
    if (endTurn === SHED) throw new Error('timeout exceeded when trying to connect');
    const pause = this.pacer?.pause(caller);
    if (pause) {
      endTurn();
      return pause.then(() => this.takeTurn(caller));
    }
    const started = performance.now();
    return () => {
      this.pacer?.charge(caller, performance.now() - started);
      endTurn();
    };
  }

  private async connectInTurn(): Promise<pg.PoolClient> {
    const endTurn = await this.takeTurn(currentCallerKey());
    try {
      const client = await super.connect();
      const release = client.release.bind(client);
      client.release = (error) => {
        release(error);
        endTurn();
      };
      return client;
    } catch (error) {
      endTurn();
      throw error;
    }
  }
}
