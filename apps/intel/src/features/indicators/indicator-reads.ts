import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  type Caller,
  chunksOf,
  decodeCursor,
  type Indicator,
  type IndicatorListReply,
  type IndicatorSelection,
  type LookupReply,
  pageOf,
} from '#contracts';
import { inSlices, mapInSlices, oneAtATime, queryPrepared, queryRows } from '#platform';
import { Time } from '../../records/claim.js';
import { idsToLookUp } from '../../records/observable.js';
import type { StoredIndicator } from '../../store/entities/indicator.entity.js';
import { IndicatorPolicies } from '../../store/policy/indicator-policy.js';
import { HAS_CVE, linkKey, sourceKey } from '../../store/policy/indicator-status.js';
import { INDICATOR_COLUMNS, indicatorsById } from '../../store/queries/indicators.js';
import { INDICATORS_LAST_CHANGE, RevisionCache } from '../../store/queries/markers.js';
import { privateById } from '../../store/queries/private-indicators.js';
import { isDocumented } from '../groups/directory.js';
import type { Entity } from '../groups/entity.js';
import { GroupDirectoryService } from '../groups/group-directory.service.js';
import { IndicatorFilter } from './indicator-filter.js';
import { indicatorView } from './indicator-view.js';
import { selectOwn, selectsPrivate } from './own-filter.js';
import { joinViews, withOwnFields } from './own-views.js';
import { type IndicatorOrder, LAST_SEEN_FIRST, selectIndicators } from './select-indicators.js';

export interface IndicatorWithView {
  row: StoredIndicator;
  view: Indicator;
}

/** Small queries let other callers' queries run in between. */
const VALUES_PER_QUERY = 200;

const LONG_PAGE = 250;

/** As a parameter, the key would have Postgres plan a prepared statement again each time. */
const LINKED_TO_ANY_CVE = `keys && '{${HAS_CVE}}'`;

async function cvesWithIndicators(db: EntityManager): Promise<Set<string>> {
  const sql = `
    SELECT DISTINCT key FROM intel.indicators, unnest(keys) key
    WHERE ${LINKED_TO_ANY_CVE} AND key LIKE 'cve:%'`;
  const rows = await queryRows<{ key: string }>(db, sql);
  return new Set(rows.map(({ key }) => key.slice('cve:'.length)));
}

/** Reads indicators for callers who may see them. Checking that is left to whoever calls. */
@Injectable()
export class IndicatorReads {
  private readonly cves = new RevisionCache(INDICATORS_LAST_CHANGE, cvesWithIndicators);

  constructor(
    private readonly db: EntityManager,
    private readonly policies: IndicatorPolicies,
    private readonly directories: GroupDirectoryService,
  ) {}

  /** Only a list that is read by people has the private indicators that are not for detection. */
  async filterFor(
    query: IndicatorSelection,
    caller: Caller,
    { isList = false } = {},
  ): Promise<IndicatorFilter> {
    const { type, source, malware, group, cve, min_confidence, since, changed_since } = query;
    const filter = new IndicatorFilter({
      includeExpired: query.include_expired,
      includeOwnWithheld: isList && query.include_expired && selectsPrivate(query),
    });
    const types = type?.flatMap((one) => (one === 'hash' ? ['md5', 'sha1', 'sha256'] : one));
    if (types) filter.where(`type = ANY(${filter.value(types)})`);
    if (source) filter.withAnyKey(await this.sourceKeys(source.toLowerCase()));
    if (cve) filter.withAnyKey([linkKey({ kind: 'cve', name: cve })]);
    if (malware) filter.withAnyKey(await this.keysLike(malware, ['malware']));
    if (group) filter.withAnyKey(await this.keysLike(group, ['actor', 'ransomware']));
    if (min_confidence) filter.where(`confidence >= ${filter.value(min_confidence)}`);
    if (since) filter.where(`last_seen >= ${filter.value(since)}`);
    if (changed_since) filter.where(`changed_at >= ${filter.value(changed_since)}`);
    selectOwn(filter, caller, query);
    return filter;
  }

  /** Where the name is nothing's that has indicators or a profile, it is taken as a part of one. */
  private async keysLike(name: string, types: Entity['type'][]): Promise<string[]> {
    const whole = await this.nameKeys(name, types);
    const directory = await this.directories.current();
    const isWanted = (one: Entity): boolean => types.includes(one.type) && isDocumented(one);
    if (directory.named(name).some(isWanted)) return whole;
    const sql = 'SELECT FROM intel.indicators WHERE keys && $1::text[] LIMIT 1';
    if ((await queryRows(this.db, sql, [whole])).length > 0) return whole;
    const inPart = directory.containing(name).filter(isWanted);
    return [...whole, ...inPart.flatMap(({ indicatorKeys }) => indicatorKeys)];
  }

  async nameKeys(name: string, types: Entity['type'][]): Promise<string[]> {
    const directory = await this.directories.current();
    const known = directory.named(name).filter(({ type }) => types.includes(type));
    const asGiven = types.map((kind) => linkKey({ kind, name }));
    return [...asGiven, ...known.flatMap(({ indicatorKeys }) => indicatorKeys)];
  }

  select(
    filter: IndicatorFilter,
    order: IndicatorOrder,
    limit: number,
  ): Promise<IndicatorWithView[]> {
    const read = async (): Promise<IndicatorWithView[]> =>
      this.show(await selectIndicators(this.db, filter, order, limit));
    return filter.own || limit > LONG_PAGE ? oneAtATime('indicators', read) : read();
  }

  async page(
    filter: IndicatorFilter,
    { limit = 20, cursor }: { limit?: number; cursor?: string },
    owner: string | null = null,
  ): Promise<IndicatorListReply> {
    const after = decodeCursor(cursor, z.tuple([Time, z.uuid()]));
    if (after)
      filter.where(`(last_seen, id) < (${filter.value(after[0])}, ${filter.value(after[1])})`);
    const found = await this.select(filter, LAST_SEEN_FIRST, limit + 1);
    const page = pageOf(found, limit, ({ row }) => [row.lastSeen, row.id]);
    const views = page.rows.map(({ view }) => view);
    const items = await withOwnFields(this.db, owner, views);
    return { data: { items, next_cursor: page.nextCursor }, as_of: await this.newest() };
  }

  /** Finds expired and withheld ones too, and the owner's private ones. */
  async lookUp(values: string[], owner: string | null = null): Promise<LookupReply> {
    const data: LookupReply['data'] = { items: [], unreadable: [], unknown: [] };
    for await (const some of inSlices(chunksOf(values, VALUES_PER_QUERY)))
      await this.lookUpSome(some, owner, data);
    return { data, as_of: await this.newest() };
  }

  private async lookUpSome(
    values: string[],
    owner: string | null,
    into: LookupReply['data'],
  ): Promise<void> {
    const asked = values.map((query) => ({ query, ids: idsToLookUp(query) }));
    const all = asked.flatMap(({ ids }) => ids);
    const shared = await this.viewsOf(await indicatorsById(this.db, all));
    const own = owner ? await this.viewsOf(await privateById(this.db, owner, all)) : undefined;
    const found = asked.flatMap(({ query, ids }) => {
      const views = ids.flatMap((id) => joinViews(own?.get(id), shared.get(id)) ?? []);
      if (views.length === 0) (ids.length > 0 ? into.unknown : into.unreadable).push(query);
      return views.map((view) => ({ query, ...view }));
    });
    into.items.push(...(await withOwnFields(this.db, owner, found)));
  }

  /** No other CVE has an indicator. Few do, so most reads then need no search for them. */
  namedCves(): Promise<Set<string>> {
    return this.cves.current(this.db);
  }

  /** Up to `limit` active indicators for each CVE. */
  async linkedToCves(cveIds: string[], limit: number): Promise<Map<string, Indicator[]>> {
    const linked = new Map<string, Indicator[]>(cveIds.map((id) => [id, []]));
    if (cveIds.length === 0) return linked;
    const keys = cveIds.map((name) => linkKey({ kind: 'cve', name }));
    const filter = new IndicatorFilter().where(LINKED_TO_ANY_CVE);
    const rows = await queryPrepared<StoredIndicator & { key: string }>(
      this.db,
      `SELECT key, ${INDICATOR_COLUMNS} FROM (
         SELECT *, row_number() OVER (PARTITION BY key ORDER BY ${LAST_SEEN_FIRST}) AS place
         FROM intel.indicators, unnest(keys) key
         WHERE ${filter.sql} AND key = ANY(${filter.value(keys)})) ranked
       WHERE place <= ${limit} ORDER BY place`,
      filter.values.all,
    );
    for (const [index, { view }] of (await this.show(rows)).entries()) {
      linked.get(rows[index]?.key.slice('cve:'.length) ?? '')?.push(view);
    }
    return linked;
  }

  async count(keys: string[]): Promise<{ active: number; expired: number }> {
    const filter = new IndicatorFilter({ includeExpired: true }).withAnyKey(keys);
    const [{ total, expired } = { total: 0, expired: 0 }] = await queryRows<{
      total: number;
      expired: number;
    }>(
      this.db,
      `SELECT count(*)::integer AS total,
              count(*) FILTER (WHERE expires_at <= ${filter.value(new Date())})::integer AS expired
       FROM intel.indicators WHERE ${filter.sql}`,
      filter.values.all,
    );
    return { active: total - expired, expired };
  }

  /** Filtering by a source that is not redistributed must not reveal which indicators it lists. */
  private async sourceKeys(source: string): Promise<string[]> {
    const rules = await this.policies.rules.current(this.db);
    return rules.redistributes(source) ? [sourceKey(source)] : [];
  }

  async show(rows: StoredIndicator[]): Promise<IndicatorWithView[]> {
    if (rows.length === 0) return [];
    const rules = await this.policies.rules.current(this.db);
    return mapInSlices(rows, (row) => ({ row, view: indicatorView(row, rules) }));
  }

  private async viewsOf(rows: Map<string, StoredIndicator>): Promise<Map<string, Indicator>> {
    const shown = await this.show([...rows.values()]);
    return new Map(shown.map(({ row, view }) => [row.id, view]));
  }

  private async newest(): Promise<string | null> {
    const sql = 'SELECT max(last_seen) AS newest FROM intel.indicators';
    const [row] = await queryRows<{ newest: Date | null }>(this.db, sql);
    return row?.newest?.toISOString() ?? null;
  }
}
