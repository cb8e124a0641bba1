import type { ReactNode } from 'react';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { ADMIN_TABS } from '../../navigation/navigation';
import { RUN_TONES, Status } from '../../ui/badges';
import { Button } from '../../ui/button';
import { ConfirmButton } from '../../ui/dialog';
import { SearchFilter, SelectFilter, useChoice, useParam } from '../../ui/filters';
import { Card, Page } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

type Job = Reply<'GET /api/admin/jobs/{id}'>;

const STATUSES = CHOICES['GET /api/admin/jobs?status'];

function Action({ job: { id, queue, status } }: { job: Job }): ReactNode {
  const path = { id };
  if (status === 'completed') return null;
  if (status === 'failed' || status === 'cancelled')
    return (
      <Button look="quiet" onClick={() => write('POST /api/admin/jobs/{id}/retry', { path })}>
        Retry
      </Button>
    );
  return (
    <ConfirmButton
      look="quiet"
      title={`Cancel this job of ${queue}?`}
      consequence="Its work is left undone until you retry it."
      onConfirm={() => write('POST /api/admin/jobs/{id}/cancel', { path })}
    >
      Cancel job
    </ConfirmButton>
  );
}

const COLUMNS: Column<Job>[] = [
  {
    head: 'Job',
    kind: 'main',
    cell: ({ queue, subject, last_error }) => <Lines sub={last_error ?? subject}>{queue}</Lines>,
  },
  { head: 'Status', cell: ({ status }) => <Status value={status} tones={RUN_TONES} /> },
  {
    head: 'Attempts',
    kind: 'num extra',
    cell: ({ attempts, max_attempts }) => `${attempts} of ${max_attempts}`,
  },
  { head: 'Due', kind: 'extra', cell: ({ due_at }) => <Ago time={due_at} /> },
  { head: 'Actions', kind: 'actions', cell: (job) => <Action job={job} /> },
];

export default function Jobs(): ReactNode {
  const [queue] = useParam('queue');
  const pages = usePages(
    'GET /api/admin/jobs',
    { query: { queue, status: useChoice('status', STATUSES), limit: 50 } },
    ({ jobs }) => jobs,
  );
  return (
    <Page title="Admin" tabs={ADMIN_TABS}>
      <div className="row">
        <SearchFilter name="queue" label="Queue, such as redteam.run" />
        <SelectFilter name="status" label="Status" choices={STATUSES} />
      </div>
      <Card flush>
        <Listed pages={pages} empty={<NoMatch what="job" />}>
          {(rows) => <Table label="Jobs" rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}
