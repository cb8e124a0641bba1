import { Column, type DataSource, Entity, PrimaryColumn } from 'typeorm';
import { randomBase62 } from '../common/ids.js';
import { retryDuringOutage } from '../database/outage.js';
import { queryRows } from '../database/sql.js';

@Entity({ schema: 'platform', name: 'leases' })
export class Lease {
  @PrimaryColumn('text')
  name!: string;

  @Column('text')
  holder!: string;

  @Column('timestamptz', { name: 'expires_at' })
  expiresAt!: Date;
}

const LEASE_SECONDS = 15;

/** Distributed locks with an expiry. Advisory locks have no effect on the embedded database. */
export class Leases {
  constructor(private readonly dataSource: DataSource) {}

  /**
   * Runs `work` unless another holds the lease, and says whether it ran. The signal is aborted if
   * the lease is lost. The lease of a killed process lapses within 15 seconds.
   */
  async runExclusive(
    name: string,
    work: (lost: AbortSignal) => Promise<unknown>,
  ): Promise<boolean> {
    const holder = randomBase62(12);
    if (!(await this.take(name, holder))) return false;

    const lost = new AbortController();
    let renewing = Promise.resolve();
    const renew = async (): Promise<void> => {
      if (!(await this.take(name, holder).catch(() => false))) lost.abort();
    };
    const timer = setInterval(() => void (renewing = renew()), (LEASE_SECONDS / 3) * 1000);
    try {
      await work(lost.signal);
      return true;
    } finally {
      clearInterval(timer);
      await renewing;
      await this.release(name, holder);
    }
  }

  /** The names, of those that start with `prefix`, that somebody holds now. */
  async held(prefix: string): Promise<string[]> {
    const sql =
      'SELECT name FROM platform.leases WHERE starts_with(name, $1) AND expires_at > now()';
    const leases = await queryRows<{ name: string }>(this.dataSource.manager, sql, [prefix]);
    return leases.map(({ name }) => name);
  }

  /** During an outage it retries in the background, so that others need not wait for the expiry. */
  private async release(name: string, holder: string): Promise<void> {
    const remove = (): Promise<unknown> => this.dataSource.manager.delete(Lease, { name, holder });
    try {
      await remove();
    } catch {
      retryDuringOutage(remove, AbortSignal.timeout(LEASE_SECONDS * 1000)).catch(() => undefined);
    }
  }

  private async take(name: string, holder: string): Promise<boolean> {
    const taken = await queryRows(
      this.dataSource.manager,
      `INSERT INTO platform.leases AS lease (name, holder, expires_at)
       VALUES ($1, $2, now() + make_interval(secs => $3))
       ON CONFLICT (name) DO UPDATE SET holder = $2, expires_at = excluded.expires_at
       WHERE lease.holder = $2 OR lease.expires_at < now()
       RETURNING name`,
      [name, holder, LEASE_SECONDS],
    );
    return taken.length > 0;
  }
}
