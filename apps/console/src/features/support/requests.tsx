import { LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Status } from '../../ui/badges';
import { SelectFilter, useChoice } from '../../ui/filters';
import { Card, Page } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import { AskButton, SUPPORT_TONES } from './ask-button';

const STATUSES = CHOICES['GET /api/support/requests?status'];

const COLUMNS: Column<Reply<'GET /api/support/requests'>['requests'][number]>[] = [
  {
    head: 'Request',
    kind: 'main',
    cell: ({ id, subject, threat_id, indicator }) => (
      <Lines sub={[threat_id, indicator].filter(Boolean).join(' · ')}>
        <Link className="row-link" to={`/support/${id}`}>
          {subject}
        </Link>
      </Lines>
    ),
  },
  { head: 'Status', cell: ({ status }) => <Status value={status} tones={SUPPORT_TONES} /> },
  { head: 'Changed', kind: 'extra', cell: ({ updated_at }) => <Ago time={updated_at} /> },
];

export default function Requests(): ReactNode {
  const query = { status: useChoice('status', STATUSES), limit: 50 };
  const pages = usePages('GET /api/support/requests', { query }, ({ requests }) => requests);
  return (
    <Page
      title="Support"
      about="Questions to the operator’s analysts about a threat or an indicator."
      actions={<AskButton />}
    >
      <div className="row">
        <SelectFilter name="status" label="Status" choices={STATUSES} />
      </div>
      <Card flush>
        <Listed
          pages={pages}
          empty={
            <Empty
              icon={LifeBuoy}
              title={query.status ? 'No request matches' : 'No requests yet'}
            />
          }
        >
          {(rows) => <Table label="Support requests" rows={rows} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}
