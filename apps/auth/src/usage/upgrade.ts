import {
  type Limits,
  type Plans,
  type Tier,
  TIERS,
  type UsageReport,
  type UsageRequest,
} from '#contracts';
import { daysAgo, type DayUsage, total } from './summary.js';

const NEAR_LIMIT = 0.8;
const DAYS_CONSIDERED = 7;

/** The lowest higher tier that would lift a limit which the account has lately come near. */
export function recommendUpgrade(
  { caller, intelToday = 0 }: UsageRequest,
  usage: DayUsage[],
  plans: Plans,
): UsageReport['upgrade_recommendation'] {
  const lately = usage.filter(({ day }) => day > daysAgo(DAYS_CONSIDERED));
  const intelOn = ({ day }: DayUsage): number =>
    total(
      lately.filter((row) => row.day === day),
      'intel',
    );
  const busiest = Math.max(intelToday, ...lately.map(intelOn));

  const lifting = (limit: keyof Limits): Tier | undefined =>
    TIERS.slice(TIERS.indexOf(caller.tier) + 1).find(
      (tier) => (plans[tier][limit] ?? Infinity) > (caller.limits[limit] ?? Infinity),
    );

  const daily = caller.limits.intel_per_day;
  const forIntel = lifting('intel_per_day');
  if (forIntel && daily !== null && busiest >= daily * NEAR_LIMIT) {
    const reason = `Your busiest day this week used ${busiest} of ${daily} intel requests.`;
    return { tier: forIntel, reason };
  }

  const forAi = lifting('ai_per_hour');
  if (forAi && lately.some((row) => row.group === 'ai' && row.rateLimited > 0)) {
    const reason = `You reached ${caller.limits.ai_per_hour} AI security requests an hour this week.`;
    return { tier: forAi, reason };
  }
  return null;
}
