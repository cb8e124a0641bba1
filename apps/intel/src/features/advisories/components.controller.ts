import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AdvisoryChanges,
  advisoryChanges,
  type ComponentAdvisory,
  type ComponentMatches,
  currentPriorities,
  FREE_DELAY_HOURS,
  HOUR_MS,
  invalidField,
  matchComponents,
  MAX_COMPONENTS,
  type RequestOf,
  visibilityOf,
} from '#contracts';
import type { Hit, Match } from '#inventory';
import { Handles, mapInSlices, oneAtATime } from '#platform';
import { changesSince, currentRevision } from '../../store/queries/advisory-changes.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { matchAdvisories } from './match.js';
import { advisoryView, type ThreatRating, threatRatings } from './ratings.js';
import { UnadvisedCves } from './unadvised-cves.js';

type Judged = Match & { suspected?: string[] };

@Controller()
export class ComponentsController {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly unadvised: UnadvisedCves,
  ) {}

  @Handles(matchComponents)
  async match({
    caller,
    components,
  }: RequestOf<typeof matchComponents>): Promise<ComponentMatches> {
    if (components.length > MAX_COMPONENTS) {
      throw invalidField('components', `must have at most ${MAX_COMPONENTS} items`);
    }
    const delay = visibilityOf(caller) === 'delayed' ? FREE_DELAY_HOURS * HOUR_MS : -Infinity;
    return oneAtATime('components', async () => {
      // Read first, so that a change made during the matching counts as not seen.
      const revision = await currentRevision(this.db);
      const advised = await matchAdvisories(this.db, components, Date.now() - delay);
      const suspectsOf = await this.unadvised.at(revision, delay > 0);
      const matches = await mapInSlices(components.entries(), ([at, component]): Judged => {
        const match = advised[at] as Match;
        const suspected = match.reason ? [] : suspectsOf(component);
        return suspected.length > 0 ? { ...match, suspected } : match;
      });
      const ratings = await threatRatings(this.db, caller, await flawIdsIn(matches));
      const { today } = await this.contexts.current(this.db);
      return { revision, ...(await replyOf(matches, (hit) => advisoryView(hit, ratings, today))) };
    });
  }

  @Handles(advisoryChanges)
  changes({ since }: RequestOf<typeof advisoryChanges>): Promise<AdvisoryChanges> {
    return changesSince(this.db, since);
  }

  @Handles(currentPriorities)
  async priorities({
    ids,
  }: RequestOf<typeof currentPriorities>): Promise<Pick<ThreatRating, 'id' | 'score' | 'level'>[]> {
    const ratings = await threatRatings(this.db, { kind: 'admin' }, ids);
    return [...ratings.values()].map(({ id, score, level }) => ({ id, score, level }));
  }
}

async function flawIdsIn(matches: Match[]): Promise<string[]> {
  const ids = new Set<string>();
  await mapInSlices(new Set(matches), ({ hits }) => {
    for (const { id, related } of hits) for (const one of [id, ...related]) ids.add(one);
  });
  return [...ids];
}

async function replyOf(
  matches: Judged[],
  view: (hit: Hit) => ComponentAdvisory,
): Promise<Omit<ComponentMatches, 'revision'>> {
  const advisories: ComponentAdvisory[] = [];
  const places = new Map<string, number>();
  const placeOf = (hit: Hit): number => {
    const key = `${hit.id} ${hit.fixed.join()} ${hit.aliases.join()}`;
    if (!places.has(key)) places.set(key, advisories.push(view(hit)) - 1);
    return places.get(key) as number;
  };
  const priority = (at: number): number => advisories[at]?.priority_score ?? -1;
  const distinct = new Map([...new Set(matches)].map((match, at) => [match, at]));
  const views = await mapInSlices(
    distinct.keys(),
    ({ reason, hits, known, upgrade, suspected }) => ({
      checked: reason === null && !suspected,
      reason: suspected ? ('named_in_kev' as const) : reason,
      suspected,
      known_advisories: known,
      advisories: hits.map(placeOf).sort((a, b) => priority(b) - priority(a)),
      upgrade,
    }),
  );
  return {
    advisories,
    matches: views,
    components: matches.map((match) => distinct.get(match) as number),
  };
}
