import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Body } from '../../api/types';
import { ADMIN_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { ConfirmButton } from '../../ui/dialog';
import { number } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import { type Source, SourceStatus } from '../feeds/sources';

function Actions({ source: { id, name, status, redistribute } }: { source: Source }): ReactNode {
  const path = { id };
  const change = (body: Body<'PATCH /api/admin/sources/{id}'>): Promise<unknown> =>
    write('PATCH /api/admin/sources/{id}', { path, body });
  return (
    <>
      {status !== 'imported' && (
        <>
          <Button look="quiet" onClick={() => write('POST /api/admin/sources/{id}/sync', { path })}>
            Sync now
          </Button>
          <Button look="quiet" onClick={() => change({ paused: status !== 'paused' })}>
            {status === 'paused' ? 'Resume' : 'Pause'}
          </Button>
        </>
      )}
      <Button look="quiet" onClick={() => change({ redistribute: !redistribute })}>
        {redistribute ? 'Withhold' : 'Redistribute'}
      </Button>
      <ConfirmButton
        look="quiet"
        title={`Purge ${name}?`}
        consequence="All that came from it is removed, for every account."
        onConfirm={() => write('POST /api/admin/sources/{id}/purge', { path })}
      >
        Purge
      </ConfirmButton>
    </>
  );
}

const COLUMNS: Column<Source>[] = [
  {
    head: 'Source',
    kind: 'main',
    cell: ({ name, note, last_error }) => <Lines sub={last_error ?? note}>{name}</Lines>,
  },
  { head: 'Status', cell: (source) => <SourceStatus source={source} /> },
  { head: 'Records', kind: 'num extra', cell: ({ records }) => number(records) },
  { head: 'Last success', kind: 'extra', cell: ({ last_success }) => <Ago time={last_success} /> },
  { head: 'Actions', kind: 'actions', cell: (source) => <Actions source={source} /> },
];

export default function Feeds(): ReactNode {
  const sources = useRead(
    'GET /api/v1/intel/sources',
    {},
    { poll: ({ data }) => data.items.some(({ status }) => status === 'syncing') && 5000 },
  );
  return (
    <Page title="Admin" tabs={ADMIN_TABS}>
      <Card flush>
        <Loaded query={sources}>
          {({ data }) => (
            <Table label="Sources" rows={data.items} keyOf={({ id }) => id} columns={COLUMNS} />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
