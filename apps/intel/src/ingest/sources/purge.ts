import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { threatsChanged } from '#contracts';
import { Bus, queryRows } from '#platform';
import { isClaimSource } from '../../records/claim-sources.js';
import { isKnownSource } from '../../records/source-catalogue.js';
import { StoredSource } from '../../store/entities/source.entity.js';
import { recordRowsWritten, requireRescore } from '../../store/queries/scoring-state.js';
import { updateSource } from '../../store/queries/sources.js';
import { withWriteLock } from '../../store/write-lock/write-lock.js';
import { ClaimStore } from '../../store/writers/claim-store.js';
import { DocumentStore } from '../../store/writers/document-store.js';
import { fromSource, IndicatorReview } from '../../store/writers/indicator-review.js';
import { PostImport } from '../import/post-import.js';

/** Deletes all of a source's data. If it is interrupted, running it again completes it. */
@Injectable()
export class Purger {
  constructor(
    private readonly db: EntityManager,
    private readonly claims: ClaimStore,
    private readonly documents: DocumentStore,
    private readonly review: IndicatorReview,
    private readonly postImport: PostImport,
    private readonly bus: Bus,
  ) {}

  async purge({ id, records }: StoredSource): Promise<void> {
    // First, so that whatever happens the next sync loads all of it again.
    await updateSource(this.db, id, {
      position: null,
      validators: null,
      syncedAt: null,
      alertsFrom: null,
    });
    await this.inSteps((db) => this.documents.removeSome(db, id));
    await this.inSteps((db) => this.removeSomeClaims(db, id));
    await this.review.run({ ...fromSource(id), without: id, republish: true });
    await withWriteLock(this.db, async (db) => {
      if (id === 'epss') await queryRows(db, 'DELETE FROM intel.epss');
      await queryRows(db, 'DELETE FROM intel.source_states WHERE source = $1', [id]);
      await updateSource(db, id, { records: 0, newestAt: null, storedAt: null });
      // A file that is withheld keeps its row, so that it is still withheld if it comes again.
      if (!isKnownSource(id)) await db.delete(StoredSource, { id, redistribute: true });
      await recordRowsWritten(db, records);
      if (id === 'epss' || id === 'cisa-kev') await requireRescore(db);
    });
    await this.postImport.run();
    this.bus.broadcast(threatsChanged);
  }

  private async inSteps(step: (db: EntityManager) => Promise<boolean>): Promise<void> {
    while (await withWriteLock(this.db, step));
  }

  private async removeSomeClaims(db: EntityManager, source: string): Promise<boolean> {
    if (!isClaimSource(source)) return false;
    const sql = 'SELECT cve_id AS id FROM intel.claims WHERE source = $1 LIMIT 500';
    const rows = await queryRows<{ id: string }>(db, sql, [source]);
    await this.claims.remove(
      db,
      source,
      rows.map(({ id }) => id),
    );
    return rows.length > 0;
  }
}
