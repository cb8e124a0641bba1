import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { THREAT_TABS } from '../../navigation/navigation';
import { Badge, LevelBadge } from '../../ui/badges';
import { Card, Page } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { threatPath } from '../../ui/text';
import { Ago } from '../../ui/time';

type Saved = Reply<'GET /api/threat-intel/playbooks/history'>['history'][number];

const COLUMNS: Column<Saved>[] = [
  {
    head: 'Playbook',
    kind: 'main',
    cell: ({ threat_id, title, version, stale, changes }) => (
      <Lines sub={changes.join(' ')}>
        <Link className="row-link" to={`${threatPath(threat_id)}/playbook?version=${version}`}>
          <span className="cve">{threat_id}</span> {title}
        </Link>
        {stale && <Badge tone="medium">Stale</Badge>}
      </Lines>
    ),
  },
  { head: 'Level', kind: 'extra', cell: ({ risk_tier }) => <LevelBadge level={risk_tier} /> },
  { head: 'Version', kind: 'num', cell: ({ version }) => version },
  { head: 'Saved', kind: 'extra', cell: (row) => <Ago time={row.generated_at} /> },
];

export default function SavedPlaybooks(): ReactNode {
  const saved = usePages(
    'GET /api/threat-intel/playbooks/history',
    { query: { limit: 50 } },
    ({ history }) => history,
  );
  return (
    <Page title="Threats" tabs={THREAT_TABS}>
      <Card flush>
        <Listed
          pages={saved}
          empty={
            <Empty title="No playbooks yet">
              A threat’s playbook is saved when you first open it.
            </Empty>
          }
        >
          {(rows) => <Table label="Saved playbooks" rows={rows} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}
