import { z } from 'zod';
import { LEVELS } from '#scoring';
import { type Caller, defineMessage, Field, oneOf } from '../core/index.js';
import { intelReply } from './reply.js';

export class TrendQuery {
  @Field(oneOf(['week', 'month']), {
    optional: true,
    description: 'The last 26 weeks, which is the default, or the last 24 months.',
  })
  by: 'week' | 'month' = 'week';
}

const Period = z.object({
  start: z.iso.date().describe('A Monday or the first of a month, in UTC.'),
  published: z
    .record(z.enum(LEVELS), z.int())
    .describe('CVEs first published in the period, by the level that they have now.'),
  added_to_kev: z.int(),
});

export const TrendReply = intelReply(
  z.object({
    periods: z
      .array(Period)
      .describe('Oldest first. The last holds `as_of`. There are none until there is data.'),
  }),
);
export type TrendReply = z.infer<typeof TrendReply>;

export const threatTrends = defineMessage<{ caller: Caller; query: TrendQuery }, TrendReply>(
  'intel',
  'trends',
  { read: true },
);
