import { Readable } from 'node:stream';
import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  type ExportPage,
  getIndicatorReport,
  getIndicatorReportPage,
  getIndicatorReportRows,
  IndicatorReportQuery,
  IndicatorReportReply,
} from '#contracts';
import { Bus } from '#platform';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { EXPORT_TYPES, exportBody } from './export-body.js';
import { read } from './own-indicators-access.js';

@Controller()
export class IndicatorReportController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/iocs/report', {
    summary: 'A report of your private and tagged indicators',
    access: read,
    reply: IndicatorReportReply,
    branded: true,
    produces: ['text/csv', 'text/html'],
  })
  async report(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: IndicatorReportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<IndicatorReportReply | Readable | string> {
    if (query.format === 'json') return this.bus.send(getIndicatorReport, { caller, query });
    if (query.format === 'html') {
      const page = await this.bus.send(getIndicatorReportPage, { caller, query });
      void reply.type('text/html; charset=utf-8');
      return page;
    }
    const rowsAfter = (after: string | null): Promise<ExportPage> =>
      this.bus.send(getIndicatorReportRows, { caller, query, after });
    const first = await rowsAfter(null);
    void reply.type(EXPORT_TYPES.csv);
    void reply.header('content-disposition', 'attachment; filename="indicators.csv"');
    return Readable.from(exportBody('csv', first, rowsAfter), { objectMode: false });
  }
}
