import { z } from 'zod';
import { LEVELS } from '#scoring';
import {
  type AccountCaller,
  type Caller,
  defineMessage,
  Field,
  integer,
  PageQuery,
  text,
} from '../core/index.js';
import { Playbook } from './playbook.js';

export class PlaybookQuery {
  @Field(integer({ min: 1, max: 1_000_000 }), {
    optional: true,
    description: 'A saved version. Default: the newest.',
  })
  version?: number;
}

export class PlaybookHistoryQuery extends PageQuery {
  @Field(text({ max: 40 }), { optional: true })
  threat_id?: string;
}

export const PlaybookReply = z.object({
  success: z.literal(true),
  playbook_id: z.string(),
  threat_id: z.string(),
  persisted: z.boolean(),
  stale: z.boolean(),
  changes: z.array(z.string()).describe('Why it is stale.'),
  version: z.int().nullable(),
  generated_at: z.iso.datetime().nullable().describe('When it was saved.'),
  playbook: Playbook.extend({
    start_with: z
      .string()
      .optional()
      .describe('Names your assets that have it now. It is not saved.'),
  }),
  your_assets: z
    .array(
      z.object({
        asset_id: z.string(),
        name: z.string(),
        package: z.string(),
        version: z.string().nullable(),
        fixed_version: z.string().nullable(),
      }),
    )
    .optional()
    .describe('Where up to 20 of your assets have it now. Absent if that could not be asked.'),
});
export type PlaybookReply = z.infer<typeof PlaybookReply>;

export const PlaybookHistory = z.object({
  success: z.literal(true),
  history: z.array(
    PlaybookReply.omit({
      success: true,
      persisted: true,
      playbook: true,
      your_assets: true,
    }).extend({
      title: z.string(),
      risk_tier: z.enum(LEVELS),
    }),
  ),
  next_cursor: z.string().nullable(),
});
export type PlaybookHistory = z.infer<typeof PlaybookHistory>;

export const getPlaybook = defineMessage<
  { caller: Caller; id: string; query: PlaybookQuery },
  PlaybookReply
>('intel', 'playbook', { read: true });

export const regeneratePlaybook = defineMessage<
  { caller: AccountCaller; id: string },
  PlaybookReply
>('intel', 'regenerate-playbook');

export const listPlaybooks = defineMessage<
  { caller: AccountCaller; query: PlaybookHistoryQuery },
  PlaybookHistory
>('intel', 'playbook-history', { read: true, timeoutMs: 30_000 });
