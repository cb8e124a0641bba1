import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type ActiveCve,
  type ActiveCves,
  chunksOf,
  DAY_MS,
  type Detections,
  getDetections,
  mapTechniques,
  matchWatchlists,
  MAX_LINKED_THREATS,
  type RequestOf,
  selectActiveCves,
  type SomeCves,
  type ThreatTechnique,
  utcDay,
  type DescribedCve,
  describeCves,
} from '#contracts';
import { profileOf } from '#detections';
import { Handles } from '#platform';
import { Watchlists } from '../../features/watchlists/watchlists.service.js';
import { isAiSoftware } from '../../records/ai-software.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { detectionsOf } from '../dossiers/detections.js';
import { type Dossier, factsOf } from '../dossiers/dossier.js';
import { Dossiers } from '../dossiers/dossiers.service.js';
import { techniqueView } from '../dossiers/techniques.js';
import { findActiveCves } from './active-cves.js';

const RECENT_DAYS = 30;

/** Answers the messages of the orchestrator's pipeline. */
@Controller()
export class PipelineController {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly dossiers: Dossiers,
    private readonly watchlists: Watchlists,
  ) {}

  @Handles(selectActiveCves)
  async select({ caller, maxItems }: RequestOf<typeof selectActiveCves>): Promise<ActiveCves> {
    const { newestAt, today } = await this.contexts.current(this.db);
    const since = utcDay(Date.parse(today) - RECENT_DAYS * DAY_MS);
    const { ids, ...totals } = await findActiveCves(this.db, caller, since, maxItems);
    const cves: ActiveCve[] = [];
    for (const some of chunksOf(ids, MAX_LINKED_THREATS)) {
      const described = await this.each({ caller, ids: some }, activeCve);
      cves.push(...some.flatMap((id) => described[id] ?? []));
    }
    return { asOf: newestAt?.toISOString() ?? null, totals, cves };
  }

  @Handles(mapTechniques)
  techniques(request: SomeCves): Promise<Record<string, ThreatTechnique[]>> {
    return this.each(request, ({ techniques }) => techniques.map(techniqueView));
  }

  @Handles(describeCves)
  describe(request: SomeCves): Promise<Record<string, DescribedCve>> {
    return this.each(request, (dossier) => ({
      cve: activeCve(dossier),
      techniques: dossier.techniques.map(techniqueView),
      groups: dossier.links.groups.map(({ name }) => name),
    }));
  }

  @Handles(getDetections)
  detections(request: SomeCves): Promise<Record<string, Detections>> {
    return this.each(request, ({ threat, links }) => detectionsOf(factsOf(threat), links));
  }

  @Handles(matchWatchlists)
  watched({ ids }: { ids: string[] }): Promise<Record<string, string[]>> {
    return this.watchlists.hitsAmong(ids);
  }

  private async each<T>(
    { caller, ids }: SomeCves,
    of: (dossier: Dossier) => T,
  ): Promise<Record<string, T>> {
    const dossiers = await this.dossiers.of(caller, ids);
    return Object.fromEntries([...dossiers].map(([id, dossier]) => [id, of(dossier)]));
  }
}

function activeCve({ threat, isExploited }: Dossier): ActiveCve {
  const profile = profileOf(factsOf(threat));
  return {
    id: threat.id,
    title: threat.title,
    level: threat.threat_level,
    score: threat.priority_score,
    kev: threat.cisa_kev,
    exploited: isExploited,
    dueDate: threat.kev?.due_date ?? null,
    ransomware: threat.known_ransomware_use,
    malware: threat.malware,
    productKind: profile.product,
    flawKind: profile.flaw,
    reach: profile.reach,
    isAiSoftware: isAiSoftware(threat),
  };
}
