import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import {
  asOfNow,
  type ExportPage,
  getIndicatorReport,
  getIndicatorReportPage,
  getIndicatorReportRows,
  type Indicator,
  type IndicatorReport,
  type IndicatorReportReply,
  type IndicatorReportRequest,
  type TagCount,
} from '#contracts';
import { Handles, queryRows } from '#platform';
import { REPORT_HEADER, reportLine } from '../exports/csv.js';
import type { IndicatorFilter } from '../indicators/indicator-filter.js';
import { IndicatorReads, LAST_SEEN_FIRST, type Shown } from '../indicators/indicator-reads.js';
import { NO_ID } from '../indicators/observable.js';
import { nextOwnIds, onlyPrivateOrTagged } from './own-filter.js';
import { withOwnFields } from './own-views.js';
import { reportPage } from './report-page.js';

const ROWS = 1000;

type TypeCount = IndicatorReport['by_type'][number] & { private: number };

@Controller()
export class IndicatorReportController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly reads: IndicatorReads,
  ) {}

  @Handles(getIndicatorReport)
  async report(request: IndicatorReportRequest): Promise<IndicatorReportReply> {
    const filter = await this.filterFor(request);
    if (!request.query.tag) onlyPrivateOrTagged(filter, request.caller.accountId);
    const items = await this.views(request, await this.reads.select(filter, LAST_SEEN_FIRST, ROWS));
    const types = await this.countTypes(filter);
    return asOfNow({
      total: types.reduce((sum, type) => sum + type.indicators, 0),
      private: types.reduce((sum, type) => sum + type.private, 0),
      by_type: types.map(({ type, indicators }) => ({ type, indicators })),
      by_tag: await this.countTags(filter, request.caller.accountId),
      items,
    });
  }

  @Handles(getIndicatorReportPage)
  async page(request: IndicatorReportRequest): Promise<string> {
    const { data, as_of } = await this.report(request);
    return reportPage(data, request.query, as_of ?? '');
  }

  @Handles(getIndicatorReportRows)
  async rows(request: IndicatorReportRequest & { after: string | null }): Promise<ExportPage> {
    const {
      caller,
      query: { tag: tags, ...query },
    } = request;
    // The ids come first, so that a page of a long report costs no more than its own rows.
    const page = { after: request.after ?? NO_ID, tags, limit: ROWS };
    const ids = await nextOwnIds(this.dataSource.manager, caller.accountId, page);
    const filter = await this.filterFor({ caller, query });
    filter.where(`id = ANY(${filter.value(ids)})`);
    const found = await this.reads.select(filter, 'id', ROWS);
    const lines = (await this.views(request, found)).map(reportLine);
    return {
      entries: request.after ? lines : [REPORT_HEADER, ...lines],
      shared: {},
      next: ids[ROWS - 1] ?? null,
    };
  }

  private filterFor({ caller, query }: IndicatorReportRequest): Promise<IndicatorFilter> {
    return this.reads.filterFor({ ...query, origin: query.origin ?? 'all' }, caller);
  }

  private views({ caller }: IndicatorReportRequest, shown: Shown[]): Promise<Indicator[]> {
    return withOwnFields(
      this.dataSource.manager,
      caller.accountId,
      shown.map(({ view }) => view),
    );
  }

  private countTypes(filter: IndicatorFilter): Promise<TypeCount[]> {
    return queryRows(
      this.dataSource.manager,
      `SELECT type, count(*)::integer AS indicators,
              count(*) FILTER (WHERE 'source:private' = ANY(keys))::integer AS private
       FROM ${filter.table} WHERE ${filter.sql} GROUP BY type ORDER BY 2 DESC, type`,
      filter.values.all,
    );
  }

  private countTags(filter: IndicatorFilter, accountId: string): Promise<TagCount[]> {
    return queryRows(
      this.dataSource.manager,
      `SELECT tag, count(*)::integer AS indicators
       FROM (SELECT id FROM ${filter.table} WHERE ${filter.sql}) matched, LATERAL (
         SELECT tag FROM intel.indicator_tags
         WHERE account_id = ${filter.value(accountId)} AND indicator_id = matched.id OFFSET 0) tags
       GROUP BY tag ORDER BY 2 DESC, tag`,
      filter.values.all,
    );
  }
}
