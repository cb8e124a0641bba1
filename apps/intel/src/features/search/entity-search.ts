import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  type Caller,
  decodeCursor,
  type EntityItem,
  FREE_DELAY_HOURS,
  HOUR_MS,
  pageOf,
  type SearchQuery,
  type SearchReply,
  visibilityOf,
} from '#contracts';
import { embargoedCves } from '../../store/queries/threats.js';
import { type GroupDirectory, isDocumented } from '../groups/directory.js';
import type { Entity } from '../groups/entity.js';
import { GroupDirectoryService } from '../groups/group-directory.service.js';
import { IndicatorReads } from '../indicators/indicator-reads.js';

/** Finds actors, malware families and ransomware groups by any of their names. */
@Injectable()
export class EntitySearch {
  constructor(
    private readonly db: EntityManager,
    private readonly directories: GroupDirectoryService,
    private readonly indicators: IndicatorReads,
  ) {}

  /** Those with this very name or alias, but no strain that is only a name in a galaxy. */
  async named(caller: Caller, name: string): Promise<Entity[]> {
    const directory = await this.directories.current();
    const found = directory
      .named(name)
      .filter((one) => isDocumented(one) && isVisible(one, directory, caller));
    return found.sort((a, b) => b.cves.length - a.cves.length);
  }

  /** Whole names first, and then those that contain the text. */
  async page(caller: Caller, type: Entity['type'], query: SearchQuery): Promise<SearchReply> {
    const directory = await this.directories.current();
    const found = [...new Set([...directory.named(query.q), ...directory.containing(query.q)])];
    const matching = found.filter((one) => one.type === type && isVisible(one, directory, caller));
    const start = decodeCursor(query.cursor, z.int().min(0)) ?? 0;
    const page = pageOf(matching.slice(start), query.limit, () => start + query.limit);
    const as_of = visibilityOf(caller) === 'live' ? directory.asOf : null;
    return {
      data: { items: await this.items(caller, page.rows), next_cursor: page.nextCursor },
      as_of,
    };
  }

  async items(caller: Caller, entities: Entity[]): Promise<EntityItem[]> {
    const hidden = await embargoedCves(
      this.db,
      caller,
      entities.flatMap(({ cves }) => cves),
    );
    const isLive = visibilityOf(caller) === 'live';
    const items: EntityItem[] = [];
    for (const entity of entities) {
      const { id, type, name, aliases, description, techniques, url, sources } = entity;
      const cves = entity.cves.filter((cve) => !hidden.includes(cve));
      const profile = { aliases, description, techniques, url, sources };
      const counts = isLive ? await this.indicators.count(entity.indicatorKeys) : undefined;
      items.push({
        ...{ id, type, title: name, name, cves },
        ...((isLive || type !== 'ransomware') && profile),
        ioc_count: counts?.active,
      });
    }
    return items;
  }
}

/** The Free plan's delay also hides a group whose first post is under 12 hours old. */
function isVisible({ id, type }: Entity, directory: GroupDirectory, caller: Caller): boolean {
  if (type !== 'ransomware' || visibilityOf(caller) === 'live') return true;
  const group = directory.groups.find((one) => one.id === id);
  const firstPost = group?.sources.length === 1 ? group.activity.victims?.first_seen : null;
  return !firstPost || Date.parse(firstPost) <= Date.now() - FREE_DELAY_HOURS * HOUR_MS;
}
