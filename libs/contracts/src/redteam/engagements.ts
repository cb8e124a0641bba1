import { z } from 'zod';
import { LEVELS } from '#scoring';
import { defineMessage } from '../core/index.js';
import {
  ATTACK_CATEGORIES,
  type EngageInput,
  type EngagementsQuery,
  INTENSITIES,
  RUN_STATUSES,
} from './inputs.js';

export const EngagementView = z.object({
  engagement_id: z.string(),
  status: z.enum(RUN_STATUSES),
  attack_count: z.int().describe('Attempts in the plan. While policies are searched, the most.'),
  eta_seconds: z.int().describe("From the target's measured speed, or else 3 s a request."),
  progress: z.object({ done: z.int(), total: z.int() }),
  failure: z.string().nullable().describe('Why it failed, and what to do.'),
  target_asset_id: z.string(),
  target_name: z.string(),
  attack_categories: z.array(z.enum(ATTACK_CATEGORIES)),
  intensity: z.enum(INTENSITIES),
  seed: z.int(),
  repeat_of: z.string().nullable(),
  created_at: z.iso.datetime(),
  ended_at: z.iso.datetime().nullable(),
});
export type EngagementView = z.infer<typeof EngagementView>;

export const ListedEngagement = EngagementView.extend({
  overall_risk: z
    .enum([...LEVELS, 'UNKNOWN'])
    .nullable()
    .describe('As in its report. Null while it runs.'),
  provisional: z.boolean().describe('Too much has no verdict, so the risk may be worse.'),
});
export type ListedEngagement = z.infer<typeof ListedEngagement>;

export const EngagementList = z.object({
  engagements: z.array(ListedEngagement),
  next_cursor: z.string().nullable(),
});
export type EngagementList = z.infer<typeof EngagementList>;

export interface EngagementRef {
  accountId: string;
  id: string;
}

export const engage = defineMessage<{ accountId: string; input: EngageInput }, EngagementView>(
  'redteam',
  'engage',
);

export const repeatEngagement = defineMessage<EngagementRef, EngagementView>('redteam', 'repeat');

export const cancelEngagement = defineMessage<EngagementRef, EngagementView>('redteam', 'cancel');

export const getEngagement = defineMessage<EngagementRef, EngagementView>('redteam', 'get', {
  read: true,
});

export const listEngagements = defineMessage<
  { accountId: string; query: EngagementsQuery },
  EngagementList
>('redteam', 'list', { read: true });

export const deleteEngagement = defineMessage<EngagementRef, EngagementView>(
  'redteam',
  'delete-engagement',
);
