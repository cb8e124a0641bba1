import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  decodeCursor,
  listRansomware,
  pageOf,
  type RansomwareGroup,
  type RansomwareListReply,
  type RansomwareQuery,
  type RequestOf,
  type Technique,
} from '#contracts';
import { Handles } from '#platform';
import { nameKey } from '../../records/group-names.js';
import type { Group, GroupDirectory } from '../groups/directory.js';
import { GroupDirectoryService } from '../groups/group-directory.service.js';
import { assertSeesIndicators, IndicatorFilter } from '../indicators/indicator-filter.js';
import { IndicatorReads } from '../indicators/indicator-reads.js';
import { LAST_SEEN_FIRST } from '../indicators/select-indicators.js';
import { techniquesById } from '../links/techniques.js';

const INDICATORS_SHOWN = 20;

@Controller()
export class RansomwareController {
  constructor(
    private readonly db: EntityManager,
    private readonly directories: GroupDirectoryService,
    private readonly indicators: IndicatorReads,
  ) {}

  @Handles(listRansomware)
  async list({ caller, query }: RequestOf<typeof listRansomware>): Promise<RansomwareListReply> {
    assertSeesIndicators(caller);
    const directory = await this.directories.current();
    const start = decodeCursor(query.cursor, z.int().min(0)) ?? 0;
    const matching = groupsCalled(directory, query.group).filter((group) => matches(group, query));
    const page = pageOf(matching.slice(start), query.limit, () => start + query.limit);
    const ids = page.rows.flatMap(({ techniques }) => techniques);
    const techniques = await techniquesById(this.db, ids);
    const items: RansomwareGroup[] = [];
    for (const group of page.rows) items.push(await this.view(group, techniques));
    return { data: { items, next_cursor: page.nextCursor }, as_of: directory.asOf };
  }

  private async view(group: Group, techniques: Map<string, Technique>): Promise<RansomwareGroup> {
    const { active, expired } = await this.indicators.count(group.indicatorKeys);
    const filter = new IndicatorFilter().withAnyKey(group.indicatorKeys);
    const shown =
      active > 0 ? await this.indicators.select(filter, LAST_SEEN_FIRST, INDICATORS_SHOWN) : [];
    return {
      id: group.id,
      name: group.name,
      aliases: group.aliases,
      description: group.description,
      ...group.activity,
      ttps: group.techniques.map((id) => ({
        id,
        name: techniques.get(id)?.name ?? null,
        tactics: techniques.get(id)?.tactics.map(({ name }) => name) ?? [],
      })),
      cves: group.cves,
      iocs: shown.map(({ view }) => view),
      ioc_count: active,
      expired_ioc_count: expired,
      sources: group.sources,
    };
  }
}

function groupsCalled(directory: GroupDirectory, name: string | undefined): Group[] {
  if (!name) return directory.groups;
  const whole = directory.groups.filter(({ keys }) => keys.includes(nameKey(name)));
  if (whole.length > 0) return whole;
  const inPart = new Set(directory.containing(name).map(({ id }) => id));
  return directory.groups.filter(({ id }) => inPart.has(id));
}

function matches({ cves, activity }: Group, { sector, cve }: RansomwareQuery): boolean {
  if (cve && !cves.includes(cve.toUpperCase())) return false;
  return (
    !sector ||
    activity.victim_sectors.some(({ name }) => name.toLowerCase().includes(sector.toLowerCase()))
  );
}
