import { z } from 'zod';
import { type AccountCaller, defineMessage, Field, MINUTE_MS, oneOf } from '../core/index.js';
import { type ExportPage, Indicator, INDICATOR_TYPES, IndicatorSelection } from './indicators.js';
import { intelReply } from './reply.js';
import { TagCount } from './tags.js';

export class IndicatorReportQuery extends IndicatorSelection {
  @Field(oneOf(['json', 'csv', 'html']), {
    optional: true,
    description: '`csv` has every match. The others count them all, and list the newest 1,000.',
  })
  format: 'json' | 'csv' | 'html' = 'json';
}

export const IndicatorReport = z.object({
  total: z.int(),
  private: z.int(),
  by_type: z.array(z.object({ type: z.enum(INDICATOR_TYPES), indicators: z.int() })),
  by_tag: z.array(TagCount),
  items: z.array(Indicator),
});
export type IndicatorReport = z.infer<typeof IndicatorReport>;

export const IndicatorReportReply = intelReply(IndicatorReport);
export type IndicatorReportReply = z.infer<typeof IndicatorReportReply>;

export interface IndicatorReportRequest {
  caller: AccountCaller;
  query: IndicatorReportQuery;
}

const options = { read: true, timeoutMs: MINUTE_MS };

export const getIndicatorReport = defineMessage<IndicatorReportRequest, IndicatorReportReply>(
  'intel',
  'indicator-report',
  options,
);

export const getIndicatorReportPage = defineMessage<IndicatorReportRequest, string>(
  'intel',
  'indicator-report-page',
  options,
);

export const getIndicatorReportRows = defineMessage<
  IndicatorReportRequest & { after: string | null },
  ExportPage
>('intel', 'indicator-report-rows', options);
