import { z } from 'zod';
import { type Caller, defineMessage, Field, IntelPageQuery, text } from '../core/index.js';
import { Indicator } from './indicators.js';
import { intelList, intelReply } from './reply.js';

const Tally = z.array(z.object({ name: z.string(), victims: z.int() }));

export const RansomwareGroup = z.object({
  id: z.string(),
  name: z.string(),
  aliases: z.array(z.string()),
  description: z.string().nullable(),
  victims: z
    .object({
      total: z.int(),
      last_30_days: z
        .int()
        .describe('Counted back from today. `as_of` is the newest claim that is loaded.'),
      first_seen: z.iso.datetime().nullable(),
      last_seen: z.iso.datetime().nullable(),
    })
    .nullable()
    .describe(
      "The group's own claims, which nobody has verified. Null when no tracker reports any.",
    ),
  victim_sectors: Tally,
  victim_countries: Tally,
  activity: z.array(z.object({ month: z.string(), victims: z.int() })),
  ttps: z.array(
    z.object({ id: z.string(), name: z.string().nullable(), tactics: z.array(z.string()) }),
  ),
  cves: z.array(z.string()),
  iocs: z.array(Indicator).describe('The 20 active ones that were seen last.'),
  ioc_count: z.int().describe('Active ones. /intel/iocs lists them by `group`.'),
  expired_ioc_count: z.int(),
  sources: z.array(z.string()),
});
export type RansomwareGroup = z.infer<typeof RansomwareGroup>;

export const RansomwareListReply = intelReply(intelList(RansomwareGroup));
export type RansomwareListReply = z.infer<typeof RansomwareListReply>;

const filter = text({ max: 200 });

export class RansomwareQuery extends IntelPageQuery {
  @Field(filter, {
    optional: true,
    description:
      'One group, by any of its names. If none has the name, those that have it as a part.',
  })
  group?: string;

  @Field(filter, { optional: true, description: 'Groups with a victim in this sector.' })
  sector?: string;

  @Field(filter, { optional: true, description: 'Groups that have exploited this CVE.' })
  cve?: string;
}

export const listRansomware = defineMessage<
  { caller: Caller; query: RansomwareQuery },
  RansomwareListReply
>('intel', 'ransomware', { read: true });
