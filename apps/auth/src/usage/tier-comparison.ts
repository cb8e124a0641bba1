import {
  FREE_DELAY_HOURS,
  type IntelPlan,
  intelPlanOf,
  type Plans,
  type Profile,
  type Tier,
  TIERS,
} from '#contracts';

const FREE = ['CVEs with priority and reasoning', 'CVSS scores', 'CISA KEV status', 'Search'];
const PRO = [
  ...FREE,
  'Risk factor breakdown',
  'Indicator feed',
  'Ransomware tracker',
  'Team members and triage',
];
const ENTERPRISE = [
  ...PRO,
  'STIX 2.1 export',
  'YARA rules and SIEM bundles',
  'Webhook alerts',
  'Custom indicator tags',
  'Tenants and white-label feeds',
  'Analyst support',
];

const FEATURES: Record<IntelPlan, string[]> = { Free: FREE, Pro: PRO, Enterprise: ENTERPRISE };

export function compareTiers(current: Tier, plans: Plans): Profile['tier_comparison'] {
  return TIERS.map((tier) => {
    const plan = intelPlanOf(tier);
    return {
      tier,
      plan,
      current: tier === current,
      limits: plans[tier],
      delay_hours: plan === 'Free' ? FREE_DELAY_HOURS : 0,
      features: FEATURES[plan],
    };
  });
}
