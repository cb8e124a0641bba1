import type { ReactNode } from 'react';
import type { Reply } from '../../api/types';
import { Columns } from '../../charts/columns';
import { Bars } from '../../ui/figures';
import { month } from '../../ui/format';
import { Card } from '../../ui/page';
import { Empty } from '../../ui/states';

export type Group = Reply<'GET /api/v1/intel/ransomware'>['data']['items'][number];

const MONTHS_SHOWN = 24;
const BARS_SHOWN = 7;

function totals(counts: { name: string; victims: number }[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { name, victims } of counts) sums.set(name, (sums.get(name) ?? 0) + victims);
  return sums;
}

/** From the first dated claim to the last. A quiet month between is in no reply, and counts as 0. */
function byMonth(groups: Group[]): { start: string; victims: number }[] {
  const activity = groups.flatMap((group) => group.activity);
  const sums = totals(activity.map((entry) => ({ name: entry.month, victims: entry.victims })));
  const known = [...sums.keys()].sort();
  if (known.length === 0) return [];
  const last = new Date(`${known.at(-1)}-01`);
  return Array.from({ length: MONTHS_SHOWN }, (_, back) =>
    new Date(Date.UTC(last.getUTCFullYear(), last.getUTCMonth() - back)).toISOString().slice(0, 7),
  )
    .reverse()
    .filter((name) => name >= (known[0] ?? ''))
    .map((name) => ({ start: `${name}-01`, victims: sums.get(name) ?? 0 }));
}

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });

function countriesOf(group: Group): Group['victim_countries'] {
  return group.victim_countries.map(({ name, victims }) => ({
    name: (/^[A-Z]{2}$/.test(name) && COUNTRIES.of(name)) || name,
    victims,
  }));
}

function Ranking(props: { title: string; counts: Group['victim_sectors'] }): ReactNode {
  const bars = [...totals(props.counts)]
    .map(([name, value]) => ({ name, value }))
    .sort((a, b) => b.value - a.value);
  const aside = bars.length > BARS_SHOWN && `Top ${BARS_SHOWN} of ${bars.length}`;
  return (
    <Card title={props.title} aside={aside}>
      {bars.length > 0 ? (
        <Bars bars={bars.slice(0, BARS_SHOWN)} />
      ) : (
        <Empty title="No source says" />
      )}
    </Card>
  );
}

export function VictimCharts({ groups }: { groups: Group[] }): ReactNode {
  const months = byMonth(groups);
  return (
    <div className="thirds">
      <Card title="Dated claims by month">
        {months.length > 0 ? (
          <Columns
            label="Claimed victims by month"
            rows={months}
            labelOf={({ start }) => month(start)}
            series={[{ name: 'Victims', tone: 'accent', valueOf: ({ victims }) => victims }]}
          />
        ) : (
          <Empty title="No dated claim is loaded" />
        )}
      </Card>
      <Ranking title="Sectors" counts={groups.flatMap((group) => group.victim_sectors)} />
      <Ranking title="Countries" counts={groups.flatMap(countriesOf)} />
    </div>
  );
}
