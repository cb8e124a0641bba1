import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type Caller,
  type CommunityRule,
  type Indicator,
  type ThreatLinks,
  visibilityOf,
} from '#contracts';
import type { Found } from '../../records/document.js';
import { SOURCES } from '../../records/source-catalogue.js';
import { documentsByKey } from '../../store/queries/documents.js';
import { MAPPINGS_REVISION, RevisionCache } from '../../store/queries/markers.js';
import { visibleCves } from '../../store/queries/threats.js';
import type { GroupDirectory } from '../groups/directory.js';
import { GroupDirectoryService } from '../groups/group-directory.service.js';
import { IndicatorReads } from '../indicators/indicator-reads.js';
import { mappedTechniques } from './techniques.js';

const MAX_INDICATORS = 100;

/** Finds what sources link to a CVE. */
@Injectable()
export class Links {
  /** Some hundreds of CVEs have mappings, so each replica keeps them in memory. */
  private readonly techniques = new RevisionCache(MAPPINGS_REVISION, mappedTechniques);

  constructor(
    private readonly db: EntityManager,
    private readonly directories: GroupDirectoryService,
    private readonly indicators: IndicatorReads,
  ) {}

  /** Leaves out CVEs that are unknown, or that the caller may not see yet. */
  async of(caller: Caller, cveIds: string[]): Promise<Record<string, ThreatLinks>> {
    const ids = await visibleCves(this.db, caller, cveIds);
    const techniques = await this.techniques.current(this.db);
    const rules = await documentsByKey(this.db, 'sigma-rule', ids);
    const directory = await this.directories.current();
    const indicators = await this.indicatorsOf(caller, ids);
    const linksOf = (id: string): ThreatLinks => ({
      techniques: techniques.get(id) ?? [],
      sigma_rules: rules.get(id)?.map(communityRule) ?? [],
      indicators: indicators.get(id) ?? [],
      groups: exploitersOf(directory, id),
    });
    return Object.fromEntries(ids.map((id) => [id, linksOf(id)]));
  }

  /** What the detail of a CVE shows. Whether the caller may see that CVE is not checked here. */
  async inDetail(caller: Caller, id: string): Promise<Omit<ThreatLinks, 'sigma_rules'>> {
    const [techniques, directory, named] = await Promise.all([
      this.techniques.current(this.db),
      this.directories.current(),
      this.indicators.namedCves(),
    ]);
    const indicators = await this.indicatorsOf(caller, named.has(id) ? [id] : []);
    return {
      techniques: techniques.get(id) ?? [],
      indicators: indicators.get(id) ?? [],
      groups: exploitersOf(directory, id),
    };
  }

  private indicatorsOf(caller: Caller, cveIds: string[]): Promise<Map<string, Indicator[]>> {
    return this.indicators.linkedToCves(
      visibilityOf(caller) === 'live' ? cveIds : [],
      MAX_INDICATORS,
    );
  }
}

function exploitersOf({ exploiters }: GroupDirectory, cveId: string): ThreatLinks['groups'] {
  return exploiters
    .filter(({ cves }) => cves.includes(cveId))
    .map(({ id, name }) => ({ id, name }));
}

function communityRule({ id, body }: Found<'sigma-rule'>): CommunityRule {
  const { title, author, url, status = null, level = null, techniques, needsValues, text } = body;
  const { licence } = SOURCES.sigma;
  return {
    id,
    title,
    author,
    licence,
    url,
    status,
    level,
    techniques,
    needs_values: needsValues,
    text,
  };
}
