import type { EntityManager } from 'typeorm';
import { type Caller, chunksOf, type ComponentAdvisory, type RelatedCve } from '#contracts';
import { advisoryUrl, type Hit, MALWARE_PRIORITY, priorityOf } from '#inventory';
import { queryRows } from '#platform';
import { cvssSeverity, type Level, LEVELS } from '#scoring';
import type { OwnEvidence } from '../../store/entities/threat.entity.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';

export interface ThreatRating {
  id: string;
  title: string;
  kev: boolean;
  score: number;
  level: Level;
  evidence: OwnEvidence;
  dueDate: string | null;
}

export type Ratings = Map<string, ThreatRating>;

export const RATING_COLUMNS = `id, title, kev, score, level, evidence, CASE WHEN kev THEN (
  SELECT max(claim->'kev'->>'dueDate') FROM intel.claims WHERE cve_id = threats.id) END AS "dueDate"`;

/** Leaves out ids that are no CVE which the caller may see. */
export async function threatRatings(
  db: EntityManager,
  caller: Caller,
  ids: string[],
): Promise<Ratings> {
  const ratings: Ratings = new Map();
  for (const some of chunksOf(
    ids.filter((id) => id.startsWith('CVE-')),
    200,
  )) {
    const filter = new ThreatFilter(caller);
    filter.where(`score IS NOT NULL AND id = ANY(${filter.value(some)})`);
    const sql = `SELECT ${RATING_COLUMNS} FROM intel.threats WHERE ${filter.sql}`;
    for (const row of await queryRows<ThreatRating>(db, sql, filter.values.all))
      ratings.set(row.id, row);
  }
  return ratings;
}

export function cvssLevel({ cvss }: OwnEvidence): Level | null {
  return LEVELS.find((level) => cvss && level === cvssSeverity(cvss.score, cvss.version)) ?? null;
}

export function relatedCves(ids: string[], ratings: Ratings): RelatedCve[] {
  return ids.map((id) => ({ id, cisa_kev: ratings.get(id)?.kev ?? false }));
}

export function advisoryView(hit: Hit, ratings: Ratings, today: string): ComponentAdvisory {
  const threat = ratings.get(hit.id);
  const { score, level } = hit.malware ? MALWARE_PRIORITY : (threat ?? priorityOf(hit, {}, today));
  return {
    id: hit.id,
    aliases: hit.aliases,
    // KEV's title is written for readers, and is the one that the threat's own page has.
    title: threat?.kev ? threat.title : hit.title,
    severity: hit.severity ?? (threat ? cvssLevel(threat.evidence) : null),
    malware: hit.malware,
    fixed_versions: hit.fixed,
    cisa_kev: threat?.kev ?? false,
    exploited: threat?.evidence.exploitation !== undefined,
    kev_due_date: threat?.dueDate ?? null,
    priority_score: score,
    threat_level: level,
    related: relatedCves(hit.related, ratings),
    published: hit.published as string,
    url: advisoryUrl(hit.advisory),
  };
}
