import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import type { Caller, ThreatDetail, ThreatLinks } from '#contracts';
import { KNOWN_TECHNIQUES, profileOf } from '#detections';
import { queryRows } from '#platform';
import { Links } from '../../features/links/links.service.js';
import { techniquesById } from '../../features/links/techniques.js';
import {
  ITEM_COLUMNS,
  type ItemRow,
  threatDetail,
  threatItem,
} from '../../features/threats/threat-views.js';
import { claimsOn } from '../../store/queries/claims.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { mergeClaims } from '../../store/scoring/merge-claims.js';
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

  /** Leaves out CVEs that are unknown, rejected, or not yet visible to the caller. */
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
    for (const row of rows) {
      const merged = mergeClaims(row.id, claimsByCve.get(row.id) ?? []);
      if (!merged) continue;
      const links = linksByCve[row.id] ?? NO_LINKS;
      const threat: ThreatDetail = threatDetail(threatItem(row, context, caller), merged, links);
      dossiers.set(row.id, {
        threat: threat as Dossier['threat'],
        links,
        techniques: techniquesOf(links.techniques, profileOf(factsOf(threat)), attack),
        fixedVersions: fixedVersionsOf(merged.claims, merged.products),
        isExploited: merged.evidence.exploitation !== undefined,
      });
    }
    return dossiers;
  }
}
