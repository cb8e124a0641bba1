import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import type { Caller, ThreatReply } from '#contracts';
import { claimsIn } from '../../store/queries/claims.js';
import { mergeClaims } from '../../store/scoring/merge-claims.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { factsOfCve, isAdvisoryId, threatIdOf } from '../advisories/advisory-facts.js';
import { Links } from '../links/links.service.js';
import { advisoryThreat } from './advisory-threat.js';
import { findThreatDetail } from './threat-queries.js';
import { threatDetail, threatItem } from './threat-views.js';

@Injectable()
export class ThreatDetails {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly links: Links,
  ) {}

  /** By the id of a CVE, or of any of its advisories. */
  async find(caller: Caller, given: string): Promise<ThreatReply | null> {
    const id = await threatIdOf(this.db, caller, given);
    const [row, context, links] = await Promise.all([
      findThreatDetail(this.db, caller, id),
      this.contexts.current(this.db),
      this.links.inDetail(caller, id),
    ]);
    const as_of = context.newestAt?.toISOString() ?? null;
    if (isAdvisoryId(id)) {
      const data = await advisoryThreat(this.db, caller, id, context);
      return data && { data, as_of };
    }
    const threat = row && mergeClaims(id, claimsIn(row));
    if (!threat) return null;
    const facts = await factsOfCve(this.db, caller, id, threat.claims);
    return { data: threatDetail(threatItem(row, context, caller), threat, facts, links), as_of };
  }
}
