import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import type { Caller, ThreatDetail, ThreatLinks } from '#contracts';
import { KNOWN_TECHNIQUES, profileOf } from '#detections';
import { queryRows } from '#platform';
import { factsOfCve, isAdvisoryId } from '../../features/advisories/advisory-facts.js';
import { Links } from '../../features/links/links.service.js';
import { techniquesById } from '../../features/links/techniques.js';
import { advisoryThreat } from '../../features/threats/advisory-threat.js';
import {
  ITEM_COLUMNS,
  type ItemRow,
  threatDetail,
  threatItem,
} from '../../features/threats/threat-views.js';
import { claimsOn } from '../../store/queries/claims.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { mergeClaims, type MergedThreat } from '../../store/scoring/merge-claims.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { type Dossier, factsOf } from './dossier.js';
import { fixedVersionsOf } from './fixed-versions.js';
import { techniquesOf } from './techniques.js';

const NO_LINKS: ThreatLinks = { techniques: [], sigma_rules: [], indicators: [], groups: [] };

@Injectable()
export class Dossiers {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly links: Links,
  ) {}

  /** Takes advisories with no CVE too. Leaves out those that are unknown, rejected, or not yet visible to the caller. */
  async of(caller: Caller, ids: string[]): Promise<Map<string, Dossier>> {
    const db = this.db;
    const filter = new ThreatFilter(caller);
    filter.where(`score IS NOT NULL AND id = ANY(${filter.value(ids)})`);
    const sql = `SELECT ${ITEM_COLUMNS} FROM intel.threats WHERE ${filter.sql}`;
    const rows = await queryRows<ItemRow>(db, sql, filter.values.all);
    const claimsByCve = await claimsOn(db, ids);
    const linksByCve = await this.links.of(caller, ids);
    const attack = await techniquesById(db, Object.keys(KNOWN_TECHNIQUES));
    const context = await this.contexts.current(db);

    const dossiers = new Map<string, Dossier>();
    const add = (threat: ThreatDetail, links: ThreatLinks, merged?: MergedThreat): void => {
      dossiers.set(threat.id, {
        threat: threat as Dossier['threat'],
        links,
        techniques: techniquesOf(links.techniques, profileOf(factsOf(threat)), attack),
        fixedVersions: fixedVersionsOf(merged?.claims ?? [], threat),
        isExploited: merged?.evidence.exploitation !== undefined,
      });
    };
    for (const row of rows) {
      const merged = mergeClaims(row.id, claimsByCve.get(row.id) ?? []);
      if (!merged) continue;
      const links = linksByCve[row.id] ?? NO_LINKS;
      const facts = await factsOfCve(db, caller, row.id, merged.claims);
      add(threatDetail(threatItem(row, context, caller), merged, facts, links), links, merged);
    }
    for (const id of ids.filter(isAdvisoryId)) {
      const threat = await advisoryThreat(db, caller, id, context);
      if (threat) add(threat, NO_LINKS);
    }
    return dossiers;
  }
}
