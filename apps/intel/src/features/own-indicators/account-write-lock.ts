import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { overloaded } from '#contracts';
import { oneAtATime, Leases, queryRows } from '#platform';

const RETRY_MS = 100;
const MAX_WAIT_MS = 30_000;

// Lists depend on statistics, which the embedded database does not gather by itself.
const OUTGROWN = `
  SELECT relid::regclass::text AS name FROM pg_stat_user_tables
  WHERE relid IN ('intel.private_indicators'::regclass, 'intel.indicator_tags'::regclass)
    AND n_mod_since_analyze > 500 + 0.5 * n_live_tup`;

/**
 * Runs an account's changes to its indicators and tags one at a time, so that together they cannot
 * exceed a limit. Each checks the limits first and then writes in parts, because one transaction of
 * 10,000 rows would block the embedded database for seconds.
 */
@Injectable()
export class AccountWriteLock {
  constructor(
    private readonly db: EntityManager,
    private readonly leases: Leases,
  ) {}

  run<T>(accountId: string, change: (db: EntityManager) => Promise<T>): Promise<T> {
    return oneAtATime(`own indicators ${accountId}`, async () => {
      let result!: T;
      const work = async (): Promise<void> => void (result = await change(this.db));
      for (
        let waited = 0;
        !(await this.leases.runExclusive(`own indicators ${accountId}`, work));
        waited += RETRY_MS
      ) {
        if (waited > MAX_WAIT_MS) throw overloaded();
        await sleep(RETRY_MS);
      }
      for (const { name } of await queryRows<{ name: string }>(this.db, OUTGROWN)) {
        await this.db.query(`ANALYZE (SKIP_LOCKED) ${name}`);
      }
      return result;
    });
  }
}
