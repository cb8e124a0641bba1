import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { type ImportCounts, threatsChanged } from '#contracts';
import { Bus } from '#platform';
import { AlertPublisher } from '../../alerts/alert-publisher.js';
import { type Batch, newestIn, sourceOf } from '../../records/batch.js';
import { IndicatorPolicies } from '../../store/policy/indicator-policy.js';
import { recordRowsWritten } from '../../store/queries/scoring-state.js';
import { recordStored } from '../../store/queries/sources.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { withWriteLock } from '../../store/write-lock/write-lock.js';
import { ClaimStore } from '../../store/writers/claim-store.js';
import { DocumentStore } from '../../store/writers/document-store.js';
import { writeClaims } from '../../store/writers/write-claims.js';
import { writeEpss } from '../../store/writers/write-epss.js';
import { writeIndicators } from '../../store/writers/write-indicators.js';
import { replaceCatalogue } from '../../store/writers/write-kev.js';

@Injectable()
export class BatchWriter {
  constructor(
    private readonly db: EntityManager,
    private readonly claims: ClaimStore,
    private readonly documents: DocumentStore,
    private readonly policies: IndicatorPolicies,
    private readonly contexts: ScoringContexts,
    private readonly alerts: AlertPublisher,
    private readonly bus: Bus,
  ) {}

  /** Stores all of a batch or none of it. Storing it again changes nothing. */
  async write(batch: Batch): Promise<ImportCounts> {
    try {
      const counts = await withWriteLock(this.db, async (db) => {
        const counts = await this.alerts.withAlerts(db, sourceOf(batch), () =>
          this.writeIn(db, batch),
        );
        await recordRowsWritten(db, counts.added + counts.changed + counts.removed);
        await recordStored(db, sourceOf(batch), counts.added - counts.removed, newestIn(batch));
        return counts;
      });
      this.bus.broadcast(threatsChanged);
      return counts;
    } catch (error) {
      this.contexts.forget();
      throw error;
    }
  }

  private async writeIn(db: EntityManager, batch: Batch): Promise<ImportCounts> {
    switch (batch.kind) {
      case 'claims':
        return writeClaims(db, this.claims, batch);
      case 'kev':
        return replaceCatalogue(db, this.claims, batch);
      case 'documents':
        return this.documents.put(db, batch);
      case 'indicators':
        return writeIndicators(db, await this.policies.current(db), batch);
      case 'epss':
        return writeEpss(db, batch);
    }
  }
}
