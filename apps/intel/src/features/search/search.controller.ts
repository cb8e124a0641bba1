import { Controller } from '@nestjs/common';
import {
  type Caller,
  type Indicator,
  type IndicatorItem,
  invalidField,
  type RequestOf,
  searchIntel,
  type SearchQuery,
  type SearchReply,
  visibilityOf,
} from '#contracts';
import { Handles } from '#platform';
import { readObservable } from '../../records/observable.js';
import { linkKey } from '../../store/policy/indicator-status.js';
import { assertSeesIndicators, IndicatorFilter } from '../indicators/indicator-filter.js';
import { IndicatorReads } from '../indicators/indicator-reads.js';
import { ownerOf, selectOwn } from '../indicators/own-filter.js';
import { CveSearch } from './cve-search.js';
import { EntitySearch } from './entity-search.js';

@Controller()
export class SearchController {
  constructor(
    private readonly cves: CveSearch,
    private readonly entities: EntitySearch,
    private readonly indicators: IndicatorReads,
  ) {}

  @Handles(searchIntel)
  async search({ caller, query }: RequestOf<typeof searchIntel>): Promise<SearchReply> {
    const { type } = query;
    if (query.watchlist && type && type !== 'cve')
      throw invalidField('watchlist', 'holds only CVEs, so it goes with no other kind');
    if (type === 'ioc') return this.searchIndicators(caller, query);
    if (type && type !== 'cve') return this.entities.page(caller, type, query);

    const named = await this.entities.named(caller, query.q);
    const linked = named.flatMap(({ cves }) => cves);
    const onlyCves = type ?? query.cursor ?? query.watchlist ?? query.threat_level ?? query.tier;
    if (onlyCves) return this.cves.page(caller, query, linked);

    // Exact name matches come first, and leave at least one row for a CVE.
    const exact = [
      ...(await this.exactIndicator(caller, query.q)),
      ...(await this.entities.items(caller, named)),
    ];
    const first = exact.slice(0, query.limit - 1);
    const { data, as_of } = await this.cves.page(
      caller,
      { ...query, limit: query.limit - first.length },
      linked,
    );
    const items = data.items.length > 0 ? [...first, ...data.items] : exact.slice(0, query.limit);
    return { data: { ...data, items }, as_of };
  }

  private async exactIndicator(caller: Caller, text: string): Promise<IndicatorItem[]> {
    if (visibilityOf(caller) !== 'live' || !readObservable(text)) return [];
    const { data } = await this.indicators.lookUp([text], ownerOf(caller));
    return data.items.map(({ query, ...indicator }) => indicatorItem(indicator));
  }

  /** By value, or by the CVE, family, actor or group that they are linked to. */
  private async searchIndicators(caller: Caller, query: SearchQuery): Promise<SearchReply> {
    assertSeesIndicators(caller);
    const byName = await this.indicators.nameKeys(query.q, ['malware', 'actor', 'ransomware']);
    const filter = new IndicatorFilter().withAnyKey([
      linkKey({ kind: 'cve', name: query.q }),
      ...byName,
    ]);
    const owner = ownerOf(caller);
    if (owner) selectOwn(filter, caller, { origin: 'all' });
    const { data, as_of } = await this.indicators.page(filter, query, owner);
    const exact = query.cursor ? [] : await this.exactIndicator(caller, query.q);
    return {
      data:
        exact.length > 0
          ? { items: exact, next_cursor: null }
          : { ...data, items: data.items.map(indicatorItem) },
      as_of,
    };
  }
}

function indicatorItem(indicator: Indicator): IndicatorItem {
  const { id, value } = indicator;
  return { id, type: 'ioc', title: value, value, indicator };
}
