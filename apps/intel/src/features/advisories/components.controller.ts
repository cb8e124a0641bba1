import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type ComponentAdvisory,
  type ComponentMatches,
  FREE_DELAY_HOURS,
  HOUR_MS,
  invalidField,
  matchComponents,
  MAX_COMPONENTS,
  type RequestOf,
  visibilityOf,
} from '#contracts';
import { Handles, mapInSlices, oneAtATime } from '#platform';
import { cvssSeverity, type Level, LEVELS } from '#scoring';
import { advisoryUrl } from '../../records/advisory-claim.js';
import { matchAdvisories } from './match.js';
import type { Hit, Match } from './package-matcher.js';
import { type ThreatRating, threatRatings } from './threat-ratings.js';

@Controller()
export class ComponentsController {
  constructor(private readonly db: EntityManager) {}

  @Handles(matchComponents)
  async match(request: RequestOf<typeof matchComponents>): Promise<ComponentMatches> {
    const { caller, components } = request;
    if (components.length > MAX_COMPONENTS) {
      throw invalidField('components', `must have at most ${MAX_COMPONENTS} items`);
    }
    const delay = visibilityOf(caller) === 'delayed' ? FREE_DELAY_HOURS * HOUR_MS : -Infinity;
    return oneAtATime('components', async () => {
      const matches = await matchAdvisories(this.db, components, Date.now() - delay);
      return replyOf(matches, await threatRatings(this.db, caller, matches));
    });
  }
}

async function replyOf(
  matches: Match[],
  ratings: Map<string, ThreatRating>,
): Promise<ComponentMatches> {
  const advisories: ComponentAdvisory[] = [];
  const places = new Map<string, number>();
  const placeOf = (hit: Hit): number => {
    const key = `${hit.id} ${hit.fixed.join()} ${hit.aliases.join()}`;
    if (!places.has(key)) places.set(key, advisories.push(advisoryView(hit, ratings)) - 1);
    return places.get(key) as number;
  };
  const priority = (at: number): number => advisories[at]?.priority_score ?? -1;
  const distinct = new Map([...new Set(matches)].map((match, at) => [match, at]));
  const views = await mapInSlices(distinct.keys(), ({ reason, hits, known }) => ({
    checked: reason === null,
    reason,
    known_advisories: known,
    advisories: hits.map(placeOf).sort((a, b) => priority(b) - priority(a)),
  }));
  return {
    advisories,
    matches: views,
    components: matches.map((match) => distinct.get(match) as number),
  };
}

function advisoryView(hit: Hit, ratings: Map<string, ThreatRating>): ComponentAdvisory {
  const threats = hit.cves.flatMap((id) => ratings.get(id) ?? []);
  const scores = threats.flatMap(({ score }) => score ?? []);
  return {
    id: hit.id,
    aliases: hit.aliases,
    cve_ids: hit.cves,
    title: hit.title,
    severity: hit.severity ?? severityOf(threats),
    fixed_versions: hit.fixed,
    cisa_kev: threats.some(({ kev }) => kev),
    priority_score: scores.length > 0 ? Math.max(...scores) : null,
    url: advisoryUrl(hit.id),
  };
}

function severityOf(threats: ThreatRating[]): Level | null {
  const rated = threats.map(
    ({ evidence: { cvss } }) => cvss && cvssSeverity(cvss.score, cvss.version),
  );
  return LEVELS.find((level) => rated.includes(level)) ?? null;
}
