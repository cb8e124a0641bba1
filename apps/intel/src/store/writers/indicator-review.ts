import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { defineJob, type ExpiryCounts } from '#contracts';
import { Jobs, Platform, queryRows } from '#platform';
import { NO_ID } from '../../records/observable.js';
import type { StoredIndicator } from '../entities/indicator.entity.js';
import { IndicatorPolicies } from '../policy/indicator-policy.js';
import { sourceKey, type IndicatorStatus, statusOf } from '../policy/indicator-status.js';
import { deleteIndicators, INDICATOR_COLUMNS, saveIndicators } from '../queries/indicators.js';
import { readMarker, setMarker } from '../queries/markers.js';
import { recordRowsWritten } from '../queries/scoring-state.js';
import { withWriteLock } from '../write-lock/write-lock.js';

/** It does nothing while the lifetimes and warning lists are unchanged. */
const reviewIndicators = defineJob('intel.review-indicators', { timeoutSeconds: 3600 });

const PAGE_SIZE = 2000;
const SETTLED = 'indicators-settled';
const LAST_EXPIRY = 'indicators-last-expiry';

/** Some indicators, by a condition that may use `$2`. */
export interface Selection {
  where: string;
  values: unknown[];
}

interface Pass extends Selection {
  /** Removes this source's sightings. */
  without?: string;
  /**
   * Saves every selected indicator, because what clients see has changed even if its status has
   * not.
   */
  republish?: boolean;
}

export function fromSource(source: string): Selection {
  return { where: 'keys @> $2', values: [[sourceKey(source)]] };
}

/** Recomputes the status of stored indicators after a change of policy. */
@Injectable()
export class IndicatorReview implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly policies: IndicatorPolicies,
    private readonly jobs: Jobs,
    private readonly platform: Platform,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (this.platform.oneOff) return;
    await this.jobs.work(reviewIndicators, (_, { signal }) => this.reviewIfStale(signal));
    // A lifetime may have been changed, or a review cut off.
    await this.jobs.enqueue(this.db, reviewIndicators, {});
  }

  async reviewIfStale(signal?: AbortSignal): Promise<void> {
    const signature = await this.policies.signature(this.db);
    if ((await readMarker(this.db, SETTLED)) === signature) return;
    await this.run({ where: 'true', values: [] }, signal);
    await setMarker(this.db, SETTLED, signature);
  }

  /** Makes a change of policy and applies it. If that is cut off, the next start reviews all. */
  async apply(change: (db: EntityManager) => Promise<unknown>, pass: Pass): Promise<number> {
    const settled = await withWriteLock(this.db, async (db) => {
      const settled = await readMarker(db, SETTLED);
      await setMarker(db, SETTLED, '');
      await change(db);
      return settled;
    });
    const count = await this.run(pass);
    if (settled) await setMarker(this.db, SETTLED, settled);
    return count;
  }

  /** Returns how many were selected. */
  async run(pass: Pass, signal?: AbortSignal): Promise<number> {
    for (let [after, count] = [NO_ID, 0]; ;) {
      signal?.throwIfAborted();
      const rows = await withWriteLock(this.db, (db) => this.reviewPage(db, pass, after));
      count += rows.length;
      if (rows.length < PAGE_SIZE) return count;
      after = rows.at(-1)?.id as string;
    }
  }

  /** Expiry itself needs no work, as every query compares the end with the clock. */
  async expire(): Promise<ExpiryCounts> {
    await this.reviewIfStale();
    const [now, last] = [new Date(), new Date(Number(await readMarker(this.db, LAST_EXPIRY)))];
    const [counts] = await queryRows<ExpiryCounts>(
      this.db,
      `SELECT count(*) FILTER (WHERE expires_at > $1 AND expires_at <= $2)::integer AS newly_expired,
              count(*) FILTER (WHERE expires_at IS NULL OR expires_at > $2)::integer AS active
       FROM intel.indicators WHERE withheld IS NULL`,
      [last, now],
    );
    await setMarker(this.db, LAST_EXPIRY, String(now.getTime()));
    return counts as ExpiryCounts;
  }

  private async reviewPage(
    db: EntityManager,
    pass: Pass,
    after: string,
  ): Promise<StoredIndicator[]> {
    const rows = await queryRows<StoredIndicator>(
      db,
      `SELECT ${INDICATOR_COLUMNS} FROM intel.indicators
       WHERE id > $1 AND (${pass.where}) ORDER BY id LIMIT ${PAGE_SIZE}`,
      [after, ...pass.values],
    );
    if (rows.length === 0) return rows;
    const policy = await this.policies.current(db);
    const gone: string[] = [];
    const changed = rows.flatMap((row) => {
      const sightings = row.sightings.filter(({ source }) => source !== pass.without);
      if (sightings.length === 0) {
        gone.push(row.id);
        return [];
      }
      const status = statusOf(row, sightings, policy);
      return pass.republish || differs(row, status) ? { ...row, sightings, ...status } : [];
    });
    await deleteIndicators(db, gone);
    await saveIndicators(db, changed);
    await recordRowsWritten(db, gone.length + changed.length);
    return rows;
  }
}

function differs(row: StoredIndicator, status: IndicatorStatus): boolean {
  const fields = Object.keys(status);
  return JSON.stringify(row, fields) !== JSON.stringify(status, fields);
}
