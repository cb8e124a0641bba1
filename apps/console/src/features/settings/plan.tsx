import type { ReactNode } from 'react';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { Badge } from '../../ui/badges';
import { Stat, Stats } from '../../ui/figures';
import { number, words } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { Bullets, Facts } from '../../ui/text';
import { Ago } from '../../ui/time';

type Offer = Reply<'GET /api/account/plan'>['data']['tier_comparison'][number];

/** The API compares only the intel features. */
const AI_FEATURES: Partial<Record<Offer['tier'], string[]>> = {
  FREE: ['Playbooks and reports', 'The three worst findings of a code scan'],
  STARTER: ['Whole code scans', 'Agent and MCP scans', 'Assets and governance'],
  PRO: ['Asset scans and red teaming', 'Watchlists'],
};

const limit = (value: number | null): string => (value === null ? 'Unlimited' : number(value));

export default function Plan(): ReactNode {
  const me = useRead('GET /api/account/plan');
  return (
    <Page title="Settings" tabs={SETTINGS_TABS}>
      <Loaded query={me} framed>
        {({ data }) => (
          <>
            <Stats>
              <Stat label="Your tier" note="The operator of this Bartizan changes it">
                {words(data.tier)}
              </Stat>
              <Stat
                label="Intel requests left today"
                note={
                  <>
                    A new day starts <Ago time={data.resets_at} />
                  </>
                }
              >
                {limit(data.remaining_requests)}
              </Stat>
              <Stat label="AI requests today">{data.usage.ai_requests_today}</Stat>
            </Stats>
            <div className="quarters">
              {data.tier_comparison.map((offer, index, all) => (
                <Tier key={offer.tier} offer={offer} below={all[index - 1]} />
              ))}
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Tier({ offer, below }: { offer: Offer; below?: Offer }): ReactNode {
  const { tier, current, limits, delay_hours, features } = offer;
  const added = features.filter((feature) => !below?.features.includes(feature));
  return (
    <Card title={words(tier)} aside={current && <Badge tone="accent">Yours</Badge>}>
      <Facts
        facts={{
          'Intel a day': limit(limits.intel_per_day),
          'Intel a minute': limit(limits.intel_per_minute),
          'AI an hour': limit(limits.ai_per_hour),
          Keys: limits.max_keys,
          Delay: delay_hours > 0 ? `${delay_hours} hours` : 'None',
        }}
      />
      <small>{below ? `All of ${words(below.tier)}, and` : 'Includes'}</small>
      <Bullets items={[...added, ...(AI_FEATURES[tier] ?? [])]} />
    </Card>
  );
}
