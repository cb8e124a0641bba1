import type { DataSource } from 'typeorm';
import type { Log } from '../logging/log.js';

const CHECK_MS = 10_000;

// Postgres's own default threshold. Large values lie in TOAST tables, which are counted apart.
const BLOATED = `
  SELECT relid::regclass::text AS name FROM pg_stat_all_tables
  WHERE n_dead_tup > 50 + 0.2 * n_live_tup`;

/** The embedded database has no autovacuum process, so dead rows would never be reclaimed. */
export class Autovacuum {
  private running?: Promise<void>;
  private readonly timer = setInterval(() => this.check(), CHECK_MS).unref();

  constructor(
    private readonly dataSource: DataSource,
    private readonly log: Log,
  ) {}

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.running;
  }

  private check(): void {
    this.running ??= this.vacuum()
      .catch((error: unknown) => this.log.warn('Could not vacuum', { err: error }))
      .finally(() => (this.running = undefined));
  }

  private async vacuum(): Promise<void> {
    for (const { name } of await this.dataSource.query<{ name: string }[]>(BLOATED)) {
      await this.dataSource.query(`VACUUM ${name}`);
    }
  }
}
