import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Columns } from '../../charts/columns';
import type { ColumnsProps } from '../../charts/types';
import { labelsOf } from '../../ui/fields';
import { SelectFilter, useParam } from '../../ui/filters';
import { count, number, shortDay } from '../../ui/format';
import { Card } from '../../ui/page';
import { Loaded, Notice } from '../../ui/states';

type Day = Reply<'GET /api/account/usage'>['data']['daily_breakdown'][number];

const SERIES: ColumnsProps<Day>['series'] = [
  { name: 'Intel', tone: 'accent', valueOf: (day) => day.intel_requests },
  { name: 'AI security', tone: 'good', valueOf: (day) => day.ai_requests },
  { name: 'Refused by a quota', tone: 'critical', valueOf: (day) => day.rate_limited },
];

export function Usage(): ReactNode {
  const usage = useRead('GET /api/account/usage');
  const [keyId] = useParam('key');
  const choices = labelsOf(usage.data?.data.keys ?? [], ({ id, label, key_prefix }) => [
    id,
    `${label} (${key_prefix})`,
  ]);
  return (
    <Card
      title="Usage in 30 days"
      aside={<SelectFilter name="key" label="Key" none="The whole account" choices={choices} />}
    >
      <Loaded query={usage}>
        {({ data }) => {
          const shown = data.keys.find(({ id }) => id === keyId) ?? data;
          const { total_requests, peak_day, monthly_projection } = shown;
          return (
            <>
              <p className="muted">
                {count(total_requests, 'request')}
                {peak_day && `, at most ${number(peak_day.requests)} a day`}. At this rate,{' '}
                {number(monthly_projection)} a month.{' '}
                {shown === data && 'That includes the console’s own.'}
              </p>
              <Columns
                label="Requests by day"
                rows={shown.daily_breakdown}
                labelOf={({ date }) => shortDay(date)}
                series={SERIES}
              />
              {data.upgrade_recommendation && (
                <Notice tone="accent">
                  {data.upgrade_recommendation.reason}{' '}
                  <Link to="/settings/plan">Compare plans</Link>
                </Notice>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
