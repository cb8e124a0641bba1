import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  asOfNow,
  getProfile,
  getUsage,
  intelPlanOf,
  isTenant,
  nextUtcMidnight,
  type Profile,
  type ProfileReply,
  recordUsage,
  type UsageBatch,
  type UsageReply,
  type UsageReport,
  type UsageRequest,
} from '#contracts';
import { Handles, Settings } from '#platform';
import { Account } from '../store/account.entity.js';
import { ApiKey, isActive } from '../store/api-key.entity.js';
import { findColleagueOf } from '../store/members.js';
import { storeBatch } from './store-batch.js';
import { daysAgo, type DayUsage, recentUsage, summarise, total } from './summary.js';
import { compareTiers } from './tier-comparison.js';
import { recommendUpgrade } from './upgrade.js';

@Controller()
export class UsageController {
  constructor(
    private readonly db: EntityManager,
    private readonly settings: Settings,
  ) {}

  @Handles(recordUsage)
  async record(batch: UsageBatch): Promise<null> {
    await this.db.transaction((db) => storeBatch(db, batch));
    return null;
  }

  @Handles(getProfile)
  async profile({ caller, intelToday: charged }: UsageRequest): Promise<ProfileReply> {
    const colleague = await findColleagueOf(this.db, caller, caller.userId);
    const usage = await recentUsage(this.db, caller.accountId);
    const recorded = total(today(usage), 'intel');
    const intelToday = charged ?? recorded;
    // The live counter is the parent's, and would tell a tenant of its siblings' requests.
    const ownToday = charged !== undefined && isTenant(caller) ? recorded + 1 : intelToday;
    const dailyLimit = caller.limits.intel_per_day;
    const data: Profile = {
      api_version: '4.0',
      user: { id: caller.userId, email: colleague?.email ?? '', role: caller.role },
      account_id: caller.accountId,
      key_id: caller.keyId,
      tier: caller.tier,
      plan: intelPlanOf(caller.tier),
      daily_limit: dailyLimit,
      remaining_requests: dailyLimit === null ? null : Math.max(0, dailyLimit - intelToday),
      resets_at: new Date(nextUtcMidnight(Date.now())).toISOString(),
      limits: caller.limits,
      usage: usageStats(usage, ownToday),
      tier_comparison: compareTiers(caller.tier, this.settings.plans),
    };
    return asOfNow(data);
  }

  @Handles(getUsage)
  async usage(request: UsageRequest): Promise<UsageReply> {
    const { accountId, keyId, tier, limits } = request.caller;
    const usage = await recentUsage(this.db, accountId);
    const usageOf = (key: ApiKey): DayUsage[] => usage.filter((row) => row.keyId === key.id);
    // A key reads its own figures only. A token reads those of the whole account.
    const keys = await this.db.findBy(ApiKey, { accountId, ...(keyId && { id: keyId }) });
    const ownKey = keys.find((key) => key.id === keyId);
    const { createdAt } = ownKey ?? (await this.db.findOneByOrFail(Account, { id: accountId }));

    const data: UsageReport = {
      key_id: keyId,
      tier,
      daily_limit: limits.intel_per_day,
      ...summarise(ownKey ? usageOf(ownKey) : usage, createdAt),
      upgrade_recommendation: recommendUpgrade(request, usage, this.settings.plans),
      keys: keys
        .filter((key) => isActive(key) || usageOf(key).length > 0)
        .map((key) => ({
          id: key.id,
          key_prefix: key.prefix,
          label: key.label,
          active: isActive(key),
          ...summarise(usageOf(key), key.createdAt),
        })),
    };
    return asOfNow(data);
  }
}

function today(usage: DayUsage[]): DayUsage[] {
  return usage.filter(({ day }) => day === daysAgo(0));
}

function usageStats(usage: DayUsage[], intelToday: number): Profile['usage'] {
  return {
    requests_today: intelToday,
    requests_30_days: total(usage, 'intel') - total(today(usage), 'intel') + intelToday,
    ai_requests_today: total(today(usage), 'ai'),
    ai_requests_30_days: total(usage, 'ai'),
  };
}
