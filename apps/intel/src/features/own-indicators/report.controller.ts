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
  type IndicatorType,
} from '#contracts';
import { asHeavyWork, Handles } from '#platform';
import { REPORT_HEADER, reportLine } from '../exports/csv.js';
import type { IndicatorFilter } from '../indicators/indicator-filter.js';
import { IndicatorReads, type Shown } from '../indicators/indicator-reads.js';
import {
  lastSeenFirst,
  rowsAmong,
  type Sorted,
  SORTED_COLUMNS,
  wholeRows,
} from '../indicators/select-indicators.js';
import { ownIds } from '../indicators/own-filter.js';
import { withOwnFields } from '../indicators/own-views.js';
import { reportPage } from './report-page.js';
import { tagsOn } from '../../store/queries/tags.js';

const ROWS = 1000;

const ROWS_PER_CSV_PAGE = 250;

type Counted = Sorted & { type: IndicatorType; isPrivate: boolean };
const COUNTED_COLUMNS = `${SORTED_COLUMNS}, type, 'source:private' = ANY(keys) AS "isPrivate"`;

class Tally<Name extends string> {
  private readonly counts = new Map<Name, number>();

  add(names: Name[]): void {
    for (const name of names) this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
  }

  get commonestFirst(): [Name, number][] {
    return [...this.counts].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
  }
}

@Controller()
export class IndicatorReportController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly reads: IndicatorReads,
  ) {}

  @Handles(getIndicatorReport)
  async report(request: IndicatorReportRequest): Promise<IndicatorReportReply> {
    const filter = await this.filterFor(request);
    const { latest, ...counts } = await asHeavyWork('report', () =>
      this.count(filter, request.caller.accountId),
    );
    const shown = await this.reads.show(await wholeRows(this.dataSource.manager, filter, latest));
    return asOfNow({ ...counts, items: await this.views(request, shown) });
  }

  @Handles(getIndicatorReportPage)
  async page(request: IndicatorReportRequest): Promise<string> {
    const { data, as_of } = await this.report(request);
    return reportPage(data, request.query, as_of ?? '');
  }

  @Handles(getIndicatorReportRows)
  async rows(request: IndicatorReportRequest & { after: string | null }): Promise<ExportPage> {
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

  private views({ caller }: IndicatorReportRequest, shown: Shown[]): Promise<Indicator[]> {
    return withOwnFields(
      this.dataSource.manager,
      caller.accountId,
      shown.map(({ view }) => view),
    );
  }

  private async count(
    filter: IndicatorFilter,
    accountId: string,
  ): Promise<Omit<IndicatorReport, 'items'> & { latest: Sorted[] }> {
    const db = this.dataSource.manager;
    const [types, tags] = [new Tally<IndicatorType>(), new Tally<string>()];
    const counts = { total: 0, private: 0 };
    let latest: Sorted[] = [];
    for await (const ids of ownIds(db, filter)) {
      const rows = await rowsAmong<Counted>(db, filter, COUNTED_COLUMNS, ids);
      counts.total += rows.length;
      counts.private += rows.filter(({ isPrivate }) => isPrivate).length;
      types.add(rows.map(({ type }) => type));
      tags.add(
        [
          ...(
            await tagsOn(
              db,
              accountId,
              rows.map(({ id }) => id),
            )
          ).values(),
        ].flat(),
      );
      latest = [...latest, ...rows].sort(lastSeenFirst).slice(0, ROWS);
    }
    return {
      ...counts,
      by_type: types.commonestFirst.map(([type, indicators]) => ({ type, indicators })),
      by_tag: tags.commonestFirst.map(([tag, indicators]) => ({ tag, indicators })),
      latest,
    };
  }
}
