import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { defineJob, threatsChanged, PRIORITIES_CHANGED } from '#contracts';
import { Bus, Jobs, Platform, queryRows } from '#platform';
import { ScoringState } from '../entities/scoring-state.entity.js';
import type { Threat } from '../entities/threat.entity.js';
import { recordChanges } from '../queries/advisory-changes.js';
import { type Epss, EPSS_COLUMN } from '../queries/epss.js';
import { recordRowsWritten } from '../queries/scoring-state.js';
import { ScoringContexts } from '../scoring/scoring-context.js';
import { withWriteLock } from '../write-lock/write-lock.js';

/** Hourly, to catch each new day of data. It does nothing while the context is unchanged. */
const refreshScores = defineJob('intel.refresh-scores', {
  cron: '5 * * * *',
  timeoutSeconds: 3600,
});

const PAGE_SIZE = 2000;
const ROWS_BEFORE_VACUUM = 1000;

type Row = Pick<Threat, 'id' | 'score' | 'level' | 'evidence'> & { epss: Epss | null };

// `changed_at` moves only with the level, so that polling clients do not fetch every small drift.
const SAVE_SCORES = `
  UPDATE intel.threats
  SET score = given.score, level = given.level,
      changed_at = CASE WHEN threats.level = given.level THEN changed_at ELSE $2 END
  FROM json_to_recordset($1) AS given(id text, score float8, level text)
  WHERE threats.id = given.id AND threats.id = ANY($3)`;

/** Keeps stored scores in step with the date, EPSS, KEV and the score's own definition. */
@Injectable()
export class Rescorer implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly jobs: Jobs,
    private readonly bus: Bus,
    private readonly platform: Platform,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (this.platform.oneOff) return;
    await this.jobs.work(refreshScores, (_, { signal }) => this.rescoreIfStale(signal));
    // An upgrade or a killed import may have left scores behind.
    await this.jobs.enqueue(this.db, refreshScores, {});
  }

  /** Returns how many scores changed. */
  async rescoreIfStale(signal?: AbortSignal): Promise<number> {
    const db = this.db;
    const { signature } = await this.contexts.current(db);
    let rescored = 0;
    if (!(await db.existsBy(ScoringState, { settled: signature }))) {
      for (let after: string | undefined = ''; after !== undefined;) {
        signal?.throwIfAborted();
        const from: string = after;
        const page = await withWriteLock(this.db, (transaction) =>
          this.rescorePage(transaction, from),
        );
        rescored += page.rescored;
        after = page.last;
      }
      await withWriteLock(this.db, async (transaction) => {
        await recordChanges(transaction, [PRIORITIES_CHANGED]);
        await transaction.update(ScoringState, 1, { settled: signature });
      });
      this.bus.broadcast(threatsChanged);
    }
    await this.vacuum(db);
    return rescored;
  }

  private async rescorePage(
    db: EntityManager,
    after: string,
  ): Promise<{ rescored: number; last?: string }> {
    const context = await this.contexts.current(db);
    const rows = await queryRows<Row>(
      db,
      `SELECT id, score, level, evidence, ${EPSS_COLUMN} FROM (
         SELECT id, score, level, evidence FROM intel.threats
         WHERE id > $1 ORDER BY id LIMIT ${PAGE_SIZE}) threats
       ORDER BY id`,
      [after],
    );
    const changed = rows.flatMap((row) => {
      if (row.score === null) return [];
      const { score, level } = context.priorityOf(row.evidence, row.epss);
      return score === row.score && level === row.level ? [] : { id: row.id, score, level };
    });
    const ids = changed.map(({ id }) => id);
    if (ids.length > 0)
      await queryRows(db, SAVE_SCORES, [JSON.stringify(changed), new Date(), ids]);
    await recordRowsWritten(db, changed.length);
    return { rescored: changed.length, last: rows.at(-1)?.id };
  }

  /** The embedded database has no autovacuum, and on a server queries should not wait for it. */
  private async vacuum(db: EntityManager): Promise<void> {
    const { rowsWritten } = await db.findOneByOrFail(ScoringState, { id: 1 });
    if (rowsWritten < ROWS_BEFORE_VACUUM) return;
    for (const table of ['threats', 'claims', 'epss', 'indicators', 'documents', 'ai_threats']) {
      await db.query(`VACUUM (ANALYZE, SKIP_LOCKED) intel.${table}`);
    }
    await db.update(ScoringState, 1, { rowsWritten: 0 });
  }
}
