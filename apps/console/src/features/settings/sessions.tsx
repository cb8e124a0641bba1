import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Badge } from '../../ui/badges';
import { Button } from '../../ui/button';
import { Card } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

const COLUMNS: Column<Reply<'GET /api/auth/sessions'>['sessions'][number]>[] = [
  {
    head: 'Session',
    kind: 'main',
    cell: ({ address, user_agent, current }) => (
      <Lines sub={user_agent}>
        <span>{address ?? 'Unknown address'}</span>
        {current && <Badge>This one</Badge>}
      </Lines>
    ),
  },
  { head: 'Started', kind: 'extra', cell: ({ created_at }) => <Ago time={created_at} /> },
  {
    head: 'Actions',
    kind: 'actions',
    cell: ({ id, current }) =>
      !current && (
        <Button
          look="quiet"
          onClick={() => write('DELETE /api/auth/sessions/{id}', { path: { id } })}
        >
          End
        </Button>
      ),
  },
];

export function Sessions(): ReactNode {
  const endOthers = (
    <Button look="quiet" onClick={() => write('DELETE /api/auth/sessions')}>
      End all others
    </Button>
  );
  return (
    <Card title="Sessions" aside={endOthers} flush>
      <Loaded query={useRead('GET /api/auth/sessions')}>
        {({ sessions }) => (
          <Table
            label="Sessions"
            rows={sessions}
            keyOf={({ id }) => id}
            columns={COLUMNS}
            most={10}
          />
        )}
      </Loaded>
    </Card>
  );
}
