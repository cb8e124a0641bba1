import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import {
  type Caller,
  getThreat,
  type LiveQuery,
  liveThreats,
  notFound,
  type ThreatListReply,
  type ThreatReply,
  type TopQuery,
  topThreats,
} from '#contracts';
import { Handles, queryPrepared } from '#platform';
import { CLAIMS_COLUMN, claimsIn, type WithClaims } from '../../store/queries/claims.js';
import { LINKED_COLUMN, Links } from '../links/links.service.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { productKey, productQuery, vendorQuery } from '../../records/words.js';
import { onlyInState, triageColumn } from './triage-filter.js';
import { Vendors } from '../vendors/vendors.service.js';

import { mergeClaims } from '../../store/scoring/merge-claims.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { BY_PRIORITY, NEWEST_FIRST, ThreatLists } from './threat-lists.js';
import { ITEM_COLUMNS, type ItemRow, threatDetail, threatItem } from './threat-views.js';

const TOP_COUNT = 20;

type DetailRow = ItemRow & WithClaims & { linked: boolean };

@Controller()
export class ThreatsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly lists: ThreatLists,
    private readonly contexts: ScoringContexts,
    private readonly links: Links,
    private readonly vendors: Vendors,
  ) {}

  @Handles(topThreats)
  async top({ caller, ...query }: { caller: Caller } & TopQuery): Promise<ThreatListReply> {
    const filter = new ThreatFilter(caller).withLevels(['CRITICAL', 'HIGH']);
    onlyInState(filter, query.triage ?? 'open');
    const page = { limit: TOP_COUNT, watchlist: query.watchlist };
    const { data, as_of } = await this.lists.page(filter, BY_PRIORITY, page);
    return { data: { items: data.items, next_cursor: null }, as_of };
  }

  @Handles(liveThreats)
  async live({ caller, query }: { caller: Caller; query: LiveQuery }): Promise<ThreatListReply> {
    const filter = liveFilter(caller, query);
    onlyInState(filter, query.triage ?? 'open');
    if (query.vendor) {
      const keys = (await this.vendors.current()).keysOf(query.vendor);
      filter.where(`search @@ ${filter.value(vendorQuery(keys))}::tsquery`);
    }
    return this.lists.page(filter, query.sort === 'priority' ? BY_PRIORITY : NEWEST_FIRST, query);
  }

  @Handles(getThreat)
  async detail({ caller, id }: { caller: Caller; id: string }): Promise<ThreatReply> {
    const db = this.dataSource.manager;
    const filter = new ThreatFilter(caller);
    filter.where(`id = ${filter.value(id.trim().toUpperCase())}`);
    const sql = `
      SELECT ${ITEM_COLUMNS}, ${triageColumn(filter)}, ${CLAIMS_COLUMN}, ${LINKED_COLUMN}
      FROM intel.threats WHERE ${filter.sql}`;
    const [[row], context] = await Promise.all([
      queryPrepared<DetailRow>(db, sql, filter.values.all),
      this.contexts.current(db),
    ]);
    const threat = row && mergeClaims(row.id, claimsIn(row));
    if (!threat) throw notFound('threat');

    const links = await this.links.ofFound(caller, row);
    return {
      data: threatDetail(threatItem(row, context, caller), threat, links),
      as_of: context.newestAt?.toISOString() ?? null,
    };
  }
}

function liveFilter(caller: Caller, query: LiveQuery): ThreatFilter {
  const filter = new ThreatFilter(caller).withLevels(query.threat_level ?? query.tier);
  const { kev, product, updated_since, changed_since } = query;
  if (kev !== undefined) filter.wherePlain(kev ? 'kev' : 'NOT kev');

  if (product)
    filter.where(`search @@ ${filter.value(productQuery([productKey(product)]))}::tsquery`);
  if (updated_since) filter.where(`updated_at >= ${filter.value(updated_since)}`);
  if (changed_since) {
    // To a caller with delayed data, a record is new when its delay ends.
    const changedAt = filter.isDelayed ? 'greatest(changed_at, visible_at)' : 'changed_at';
    filter.where(`${changedAt} >= ${filter.value(changed_since)}`);
  }
  return filter;
}
