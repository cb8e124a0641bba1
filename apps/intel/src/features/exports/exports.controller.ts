import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type Brand,
  brandOf,
  type Caller,
  decodeCursor,
  type ExportFormat,
  exportIndicators,
  type ExportPage,
  type IndicatorQuery,
  pageOf,
  type RequestOf,
  taxiiObjects,
  type TaxiiPage,
  type TaxiiQuery,
} from '#contracts';
import { Handles, oneAtATime } from '#platform';
import { assertSeesIndicators } from '../indicators/indicator-filter.js';
import { IndicatorReads, type IndicatorWithView } from '../indicators/indicator-reads.js';
import { ownerOf, selectsPrivate } from '../indicators/own-filter.js';
import { withOwnFields } from '../indicators/own-views.js';
import { LAST_SEEN_FIRST } from '../indicators/select-indicators.js';
import { EXPORT_HEADER, exportLine } from './csv.js';
import { AMBER_STRICT, stixIdentity, stixIndicator, stixJson, stixLinks } from './stix.js';
import { selectionOf, taxiiFilter, TaxiiSelection } from './taxii-selection.js';

const PAGE_SIZE = 250;

/** With many links an indicator takes 30 KB of STIX, and a message must stay small. */
const MAX_STIX_OBJECTS = 6000;

interface ExportRequest {
  caller: Caller;
  query: IndicatorQuery;
  format: ExportFormat;
  after: string | null;
}

@Controller()
export class ExportsController {
  constructor(
    private readonly db: EntityManager,
    private readonly reads: IndicatorReads,
  ) {}

  /** Pages go by id, which no change moves, so an export during a sync has each value once. */
  @Handles(exportIndicators)
  page(request: ExportRequest): Promise<ExportPage> {
    assertSeesIndicators(request.caller);
    return oneAtATime('export', () => this.nextPage(request));
  }

  private async nextPage({ caller, query, format, after }: ExportRequest): Promise<ExportPage> {
    const filter = await this.reads.filterFor(query, caller);
    if (after) filter.afterId(after);
    const found = query.limit
      ? await this.reads.select(filter, LAST_SEEN_FIRST, query.limit)
      : await this.reads.select(filter, 'id', PAGE_SIZE);
    const page = format === 'stix' && !query.limit ? fitting(found) : found;
    const hasMore = !query.limit && (found.length === PAGE_SIZE || page.length < found.length);
    const next = hasMore ? (page.at(-1)?.row.id ?? null) : null;

    if (format === 'stix') {
      // An export of shared indicators may be passed on, so it has none of the account's tags.
      const tagged = await this.withTags(page, selectsPrivate(query) ? ownerOf(caller) : null);
      return { ...stixEntries(tagged, brandOf(caller)), next };
    }
    const entries = page.map(({ view }) => (format === 'csv' ? exportLine(view) : view.value));
    if (format === 'csv' && !after) entries.unshift(EXPORT_HEADER);
    return { entries, shared: {}, next };
  }

  private async withTags(
    page: IndicatorWithView[],
    owner: string | null,
  ): Promise<IndicatorWithView[]> {
    const views = await withOwnFields(
      this.db,
      owner,
      page.map(({ view }) => view),
    );
    return page.map(({ row, view }, at) => ({ row, view: views[at] ?? view }));
  }

  @Handles(taxiiObjects)
  async taxii({ brand, query }: RequestOf<typeof taxiiObjects>): Promise<TaxiiPage> {
    if (brand && asksForIdentity(query, brand)) return identityPage(brand, query);
    const selection = decodeCursor(query.next, TaxiiSelection) ?? selectionOf(query);
    const filter = taxiiFilter(selection);
    // A poller may start anywhere, so each page brings the identity that its objects name.
    const hasIdentity = brand && !selection.indicatorsOnly && query.limit > 1;
    const limit = hasIdentity ? query.limit - 1 : query.limit;
    const found = await this.reads.select(filter, 'changed_at', limit + 1);
    const page = pageOf(found, limit, ({ row }) => ({ ...selection, after: row.changedAt }));
    return {
      objects: page.rows.map((shown) => ({
        id: shown.view.id,
        added: shown.row.changedAt.toISOString(),
        json: stixJson(stixIndicator(shown), brand),
      })),
      identity: hasIdentity && found.length > 0 ? JSON.stringify(stixIdentity(brand)) : null,
      next: page.nextCursor,
    };
  }
}

function fitting(found: IndicatorWithView[]): IndicatorWithView[] {
  let objects = 0;
  return found.filter(({ view }) => (objects += 1 + view.links.length) <= MAX_STIX_OBJECTS);
}

function stixEntries(page: IndicatorWithView[], brand: Brand | null): Omit<ExportPage, 'next'> {
  const entries: string[] = [];
  const shared: Record<string, string> = {};
  if (brand) shared.identity = JSON.stringify(stixIdentity(brand));
  for (const shown of page) {
    entries.push(stixJson(stixIndicator(shown), brand));
    if (shown.view.tlp === 'amber+strict') shared[AMBER_STRICT.id] = JSON.stringify(AMBER_STRICT);
    for (const { relationship, target } of stixLinks(shown)) {
      entries.push(stixJson(relationship, brand));
      shared[target.id] ??= JSON.stringify(target);
    }
  }
  return { entries, shared };
}

function asksForIdentity(query: TaxiiQuery, { uuid }: Brand): boolean {
  const only = (given: string[] | undefined, one: string): boolean => given?.join() === one;
  return only(query['match[type]'], 'identity') || only(query['match[id]'], `identity--${uuid}`);
}

function identityPage(brand: Brand, { added_after = '' }: TaxiiQuery): TaxiiPage {
  const identity = stixIdentity(brand);
  const object = { id: identity.id, added: brand.updatedAt, json: JSON.stringify(identity) };
  return { objects: object.added > added_after ? [object] : [], identity: null, next: null };
}
