import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks';
import { SearchFilter, useParam } from '../../ui/filters';
import { count, day, number } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { type Column, Lines, Table, UNKNOWN } from '../../ui/table';
import { groupPath } from './paths';
import { type Dated, OldClaimsNotice, recentVictims } from './recent-victims';
import { type Group, VictimCharts } from './victim-charts';

const COLUMNS: Column<Group & Dated>[] = [
  {
    head: 'Group',
    kind: 'main',
    cell: ({ name, aliases }) => (
      <Lines sub={aliases.slice(0, 6).join(', ')}>
        <Link className="row-link" to={groupPath(name)}>
          {name}
        </Link>
      </Lines>
    ),
  },
  { head: 'Top sector', kind: 'extra', cell: (group) => group.victim_sectors[0]?.name ?? UNKNOWN },
  { head: 'Last 30 days', kind: 'num', cell: (group) => recentVictims(group) ?? UNKNOWN },
  {
    head: 'Victims',
    kind: 'num',
    cell: ({ victims }) => (victims ? number(victims.total) : UNKNOWN),
  },
  {
    head: 'Last claim',
    kind: 'num extra',
    cell: ({ victims }) => (victims?.last_seen ? day(victims.last_seen) : UNKNOWN),
  },
  { head: 'CVEs', kind: 'num extra', cell: ({ cves }) => cves.length },
  { head: 'Indicators', kind: 'num extra', cell: ({ ioc_count }) => number(ioc_count) },
];

export default function Groups(): ReactNode {
  const query = { group: useParam('group')[0], sector: useParam('sector')[0], limit: 50 };
  const groups = usePages('GET /api/v1/intel/ransomware', { query }, ({ data, as_of }) =>
    data.items.map((group) => ({ ...group, as_of })),
  );
  const shown = groups.data ?? [];
  return (
    <Page
      title="Ransomware"
      about="By victims in the last 30 days, then by last claim. Victim counts are the groups’ own claims."
    >
      <div className="row">
        <SearchFilter name="group" label="Name or alias" />
        <SearchFilter name="sector" label="Sector" />
        {shown.length > 0 && (
          <small className="end">Charts add up the {count(shown.length, 'group')} listed.</small>
        )}
      </div>
      <OldClaimsNotice as_of={shown[0]?.as_of ?? null} />
      {shown.length > 0 && <VictimCharts groups={shown} />}
      <Card flush>
        <Listed
          pages={groups}
          empty={
            <NoMatch what="group">
              <Link to="/feeds">Check that the feeds have loaded.</Link>
            </NoMatch>
          }
        >
          {(rows) => <Table label="Ransomware groups" rows={rows} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}
