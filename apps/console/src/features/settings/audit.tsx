import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { Card, Page } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { type Column, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

const COLUMNS: Column<Reply<'GET /api/account/audit'>['entries'][number]>[] = [
  { head: 'What happened', kind: 'main', cell: ({ summary }) => summary },
  { head: 'Action', kind: 'extra', cell: ({ action }) => <code>{action}</code> },
  { head: 'From', kind: 'extra', cell: ({ address }) => address },
  { head: 'When', cell: ({ at }) => <Ago time={at} /> },
];

export default function Audit(): ReactNode {
  const pages = usePages(
    'GET /api/account/audit',
    { query: { limit: 50 } },
    ({ entries }) => entries,
  );
  return (
    <Page title="Settings" tabs={SETTINGS_TABS}>
      <Card flush>
        <Listed pages={pages} empty={<Empty title="Nothing is logged yet" />}>
          {(rows) => <Table label="Audit log" rows={rows} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}
