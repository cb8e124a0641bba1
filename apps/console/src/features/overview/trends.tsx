import type { ReactNode } from 'react';
import { useRead } from '../../api/hooks';
import { LEVELS, type Reply } from '../../api/types';
import { Columns } from '../../charts/columns';
import { toneOf } from '../../ui/badges';
import { SelectFilter, useChoice } from '../../ui/filters';
import { month, shortDay, words } from '../../ui/format';
import { Card } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';

type Period = Reply<'GET /api/v1/intel/trends'>['data']['periods'][number];

const BY_LEVEL = LEVELS.map((level) => ({
  name: words(level),
  tone: toneOf(level) ?? 'accent',
  valueOf: (period: Period) => period.published[level],
}));

export function Trends({ poll }: { poll: () => number | false }): ReactNode {
  const by = useChoice('by', ['week'] as const) ?? 'month';
  const trends = useRead('GET /api/v1/intel/trends', { query: { by } }, { poll });
  const labelOf = ({ start }: Period): string => (by === 'week' ? shortDay(start) : month(start));

  return (
    <Card
      title="Trends"
      aside={
        <SelectFilter name="by" label="Period" none="By month" choices={{ week: 'By week' }} />
      }
    >
      <Loaded query={trends}>
        {({ data: { periods } }) =>
          periods.length === 0 ? (
            <Empty title="No data yet" />
          ) : (
            <>
              <small>Added to CISA KEV</small>
              <Columns
                label={`CVEs added to KEV, by ${by}`}
                rows={periods}
                labelOf={labelOf}
                series={[{ name: 'Added', tone: 'accent', valueOf: (row) => row.added_to_kev }]}
              />
              <small>Published, of the CVEs that are loaded</small>
              <Columns
                label={`CVEs published, by ${by} and level`}
                rows={periods}
                labelOf={labelOf}
                series={BY_LEVEL}
              />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
