import { z } from 'zod';
import {
  type AccountCaller,
  type ApiGroup,
  defineMessage,
  INTEL_PLANS,
  ROLES,
  TIERS,
} from '../core/index.js';
import { intelReply } from '../intel/reply.js';
import { LimitsView } from './accounts.js';
import type { SavedWindow } from './callers.js';

/** Requests within one minute that were alike in all of these. */
export interface RequestRecord {
  minute: string;
  accountId: string | null;
  keyId: string | null;
  /** Null for routes outside the quotas. */
  group: ApiGroup | null;
  route: string;
  status: number;
  address: string;
  /** Whether the quota was charged for them. */
  charged: boolean;
  count: number;
}

export interface UsageBatch {
  /** A batch that is sent twice counts once. */
  id: string;
  records: RequestRecord[];
  windows: (SavedWindow & { accountId: string })[];
}

export const recordUsage = defineMessage<UsageBatch, null>('auth', 'record-usage');

const Recommendation = z.object({ tier: z.enum(TIERS), reason: z.string() }).nullable();

export const Profile = z.object({
  api_version: z.literal('4.0'),
  user: z.object({
    id: z.string(),
    email: z.string().describe("Empty for a tenant's key that its parent made."),
    role: z.enum(ROLES),
  }),
  account_id: z.string(),
  key_id: z.string().nullable(),
  tier: z.enum(TIERS),
  plan: z.enum(INTEL_PLANS),
  daily_limit: z.int().nullable().describe('Null is unlimited.'),
  remaining_requests: z.int().nullable(),
  resets_at: z.iso.datetime(),
  limits: LimitsView,
  usage: z.object({
    requests_today: z.int().describe('Intel requests of the account, this one included.'),
    requests_30_days: z.int(),
    ai_requests_today: z.int(),
    ai_requests_30_days: z.int(),
  }),
  tier_comparison: z.array(
    z.object({
      tier: z.enum(TIERS),
      plan: z.enum(INTEL_PLANS),
      current: z.boolean(),
      limits: LimitsView,
      delay_hours: z.int(),
      features: z.array(z.string()),
    }),
  ),
});
export type Profile = z.infer<typeof Profile>;

export const UsageSummary = z.object({
  daily_breakdown: z.array(
    z.object({
      date: z.iso.date(),
      requests: z.int().describe('Charged to a quota, in both groups.'),
      intel_requests: z.int(),
      ai_requests: z.int(),
      rate_limited: z.int(),
    }),
  ),
  total_requests: z.int(),
  average_requests: z.number().describe('A day, over the days that the key has existed.'),
  peak_day: z.object({ date: z.iso.date(), requests: z.int() }).nullable(),
  monthly_projection: z.int().describe('The average over 30 days.'),
});
export type UsageSummary = z.infer<typeof UsageSummary>;

export const UsageReport = UsageSummary.extend({
  key_id: z
    .string()
    .nullable()
    .describe('The calling key, which the figures describe. Null for a token: the whole account.'),
  tier: z.enum(TIERS),
  daily_limit: z.int().nullable(),
  upgrade_recommendation: Recommendation,
  keys: z.array(
    UsageSummary.extend({
      id: z.string(),
      key_prefix: z.string(),
      label: z.string(),
      active: z.boolean(),
    }),
  ),
});
export type UsageReport = z.infer<typeof UsageReport>;

export const ProfileReply = intelReply(Profile);
export type ProfileReply = z.infer<typeof ProfileReply>;

export const UsageReply = intelReply(UsageReport);
export type UsageReply = z.infer<typeof UsageReply>;

export interface UsageRequest {
  caller: AccountCaller;
  /** From the live quota counter, which is ahead of the stored records. Not where nothing was charged. */
  intelToday?: number;
}

export const getProfile = defineMessage<UsageRequest, ProfileReply>('auth', 'profile', {
  read: true,
});

export const getUsage = defineMessage<UsageRequest, UsageReply>('auth', 'usage', { read: true });
