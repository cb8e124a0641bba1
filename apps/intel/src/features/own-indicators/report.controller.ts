import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  asOfNow,
  type ExportPage,
  getIndicatorReport,
  getIndicatorReportPage,
  getIndicatorReportRows,
  type Indicator,
  type IndicatorReportReply,
  type IndicatorReportRequest,
  type RequestOf,
} from '#contracts';
import { Handles, oneAtATime } from '#platform';
import { REPORT_HEADER, reportLine } from '../exports/csv.js';
import type { IndicatorFilter } from '../indicators/indicator-filter.js';
import { IndicatorReads, type IndicatorWithView } from '../indicators/indicator-reads.js';
import { withOwnFields } from '../indicators/own-views.js';
import { wholeRows } from '../indicators/select-indicators.js';
import { countForReport } from './report-counts.js';
import { reportPage } from './report-page.js';

const ROWS_PER_CSV_PAGE = 250;

@Controller()
export class IndicatorReportController {
  constructor(
    private readonly db: EntityManager,
    private readonly reads: IndicatorReads,
  ) {}

  @Handles(getIndicatorReport)
  async report(request: IndicatorReportRequest): Promise<IndicatorReportReply> {
    const filter = await this.filterFor(request);
    const { latest, ...counts } = await oneAtATime('report', () =>
      countForReport(this.db, filter, request.caller.accountId),
    );
    const shown = await this.reads.show(await wholeRows(this.db, filter, latest));
    return asOfNow({ ...counts, items: await this.views(request, shown) });
  }

  @Handles(getIndicatorReportPage)
  async page(request: IndicatorReportRequest): Promise<string> {
    const { data, as_of } = await this.report(request);
    return reportPage(data, request.query, as_of ?? '');
  }

  @Handles(getIndicatorReportRows)
  async rows(request: RequestOf<typeof getIndicatorReportRows>): Promise<ExportPage> {
    const filter = await this.filterFor(request);
    if (request.after) filter.afterId(request.after);
    const found = await this.reads.select(filter, 'id', ROWS_PER_CSV_PAGE);
    const lines = (await this.views(request, found)).map(reportLine);
    return {
      entries: request.after ? lines : [REPORT_HEADER, ...lines],
      shared: {},
      next: found[ROWS_PER_CSV_PAGE - 1]?.row.id ?? null,
    };
  }

  private async filterFor({ caller, query }: IndicatorReportRequest): Promise<IndicatorFilter> {
    const filter = await this.reads.filterFor({ ...query, origin: query.origin ?? 'all' }, caller);
    filter.own ??= { accountId: caller.accountId };
    return filter;
  }

  private views(
    { caller }: IndicatorReportRequest,
    shown: IndicatorWithView[],
  ): Promise<Indicator[]> {
    return withOwnFields(
      this.db,
      caller.accountId,
      shown.map(({ view }) => view),
    );
  }
}
