import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import { THREAT_TABS } from '../../navigation/navigation';
import { LevelBadge } from '../../ui/badges';
import { deadlineDay } from '../../ui/deadlines';
import { ToggleFilter } from '../../ui/filters';
import { Card, Page } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Clipped } from '../../ui/text';
import { TriageBadge, TriageFilter, useTriageFilter } from '../triage/triage';
import { type Threat, ThreatLink } from './threat-table';

function deadline({ triage }: Threat): string {
  const time = triage?.accepted_until ?? triage?.due_at;
  return time ? deadlineDay(time) : '–';
}

const COLUMNS: Column<Threat>[] = [
  {
    head: 'Threat',
    kind: 'main',
    cell: (threat) => (
      <Lines sub={threat.triage?.note && <span className="two-lines">{threat.triage.note}</span>}>
        <ThreatLink {...threat} />
      </Lines>
    ),
  },
  { head: 'Level', kind: 'extra', cell: (threat) => <LevelBadge level={threat.threat_level} /> },
  { head: 'Status', cell: ({ triage }) => <TriageBadge triage={triage} /> },
  {
    head: 'Owner',
    kind: 'extra',
    cell: ({ triage }) => <Clipped text={triage?.owner?.email ?? 'Nobody'} />,
  },
  { head: 'Due or until', kind: 'num extra', cell: deadline },
];

export default function TriagedThreats(): ReactNode {
  const query = { ...useTriageFilter(), limit: 50 };
  const pages = usePages('GET /api/v1/intel/triage', { query }, ({ data }) => data.items);
  return (
    <Page title="Threats" tabs={THREAT_TABS}>
      <div className="row">
        <TriageFilter />
        <ToggleFilter name="mine" label="Mine" />
      </div>
      <Card flush>
        <Listed
          pages={pages}
          empty={
            <NoMatch what="triaged threat" plural="open threats in triage">
              Open a threat to give it a status, an owner and a date. Closed ones are under Closed.
            </NoMatch>
          }
        >
          {(rows) => <Table label="Triaged threats" rows={rows} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}
