import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { utcDay } from '#contracts';
import { prioritise, type Priority, PRIORITY_VERSION } from '#scoring';
import { claimsBy } from '../queries/claims.js';
import type { Epss } from '../queries/epss.js';
import { currentRevisions } from '../queries/revisions.js';
import type { OwnEvidence } from '../entities/threat.entity.js';
import { productRefs, TrackRecords } from '../../records/track-record.js';

/** What a score depends on besides the threat itself. */
export class ScoringContext {
  /** Snapshots can be months old, so "recent" counts back from the newest data. */
  readonly today: string;

  constructor(
    readonly newestAt: Date | null,
    private readonly revision: number,
    private readonly trackRecords: TrackRecords,
  ) {
    this.today = utcDay(newestAt ?? Date.now());
  }

  /** Equal signatures give equal scores. */
  get signature(): string {
    return [PRIORITY_VERSION, this.today, this.revision].join(' ');
  }

  priorityOf({ products, hints, ...own }: OwnEvidence, epss: Epss | null | undefined): Priority {
    const trackRecord = this.trackRecords.of(products, hints);
    return prioritise({ ...own, epss: epss ?? undefined, trackRecord }, this.today);
  }
}

@Injectable()
export class ScoringContexts {
  private cached?: { revision: number; trackRecords: TrackRecords };

  async current(db: EntityManager): Promise<ScoringContext> {
    const { scoring: revision, newestAt } = await currentRevisions(db);
    let { cached } = this;
    if (cached?.revision !== revision) {
      const products = (await claimsBy(db, 'cisa-kev')).flatMap(
        ({ claim }) => claim.products ?? [],
      );
      cached = this.cached = { revision, trackRecords: new TrackRecords(productRefs(products)) };
    }
    return new ScoringContext(newestAt, revision, cached.trackRecords);
  }

  /** For after a rollback, which may have undone what was read. */
  forget(): void {
    this.cached = undefined;
  }
}
