import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Badge } from '../../ui/badges';
import { duration, words } from '../../ui/format';
import { Empty, Listed } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

const ROUTE = 'GET /api/v1/intel/webhooks/{id}/attempts';

const COLUMNS: Column<Reply<typeof ROUTE>['data']['items'][number]>[] = [
  {
    head: 'Answer',
    cell: ({ succeeded, status_code }) => (
      <Badge tone={succeeded ? 'good' : 'critical'}>{status_code ?? 'None'}</Badge>
    ),
  },
  {
    head: 'Event',
    kind: 'main',
    cell: ({ type, error }) => <Lines sub={error}>{words(type)}</Lines>,
  },
  { head: 'Took', kind: 'num extra', cell: ({ duration_ms }) => duration(duration_ms) },
  { head: 'When', cell: ({ attempted_at }) => <Ago time={attempted_at} /> },
];

export function Attempts({ id, deliveryId }: { id: string; deliveryId?: string }): ReactNode {
  const query = { delivery_id: deliveryId, limit: 50 };
  const pages = usePages(ROUTE, { path: { id }, query }, ({ data }) => data.items);
  return (
    <Listed pages={pages} empty={<Empty title="No attempt yet" />}>
      {(rows) => <Table label="Attempts" rows={rows} columns={COLUMNS} />}
    </Listed>
  );
}
