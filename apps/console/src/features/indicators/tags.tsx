import { Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { INDICATOR_TABS } from '../../navigation/navigation';
import { DeleteButton } from '../../ui/delete-button';
import { count, number } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { type Column, Table } from '../../ui/table';
import { tagPath } from './indicator-list';

const LIST = 'GET /api/v1/intel/iocs/tags';

const COLUMNS: Column<Reply<typeof LIST>['data']['items'][number]>[] = [
  {
    head: 'Tag',
    kind: 'main',
    cell: ({ tag }) => (
      <Link className="row-link" to={tagPath(tag)}>
        {tag}
      </Link>
    ),
  },
  { head: 'Indicators', kind: 'num', cell: ({ indicators }) => number(indicators) },
  {
    head: 'Actions',
    kind: 'actions',
    cell: ({ tag, indicators }) => (
      <DeleteButton
        route="DELETE /api/v1/intel/iocs/tags/{tag}"
        path={{ tag }}
        name={tag}
        consequence={`It is taken off ${count(indicators, 'indicator')}. No indicator is removed.`}
      />
    ),
  },
];

export default function Tags(): ReactNode {
  const empty = (
    <Empty icon={Tag} title="No tags yet">
      Open an indicator in the feed to tag it, as for a case or a campaign.
    </Empty>
  );
  return (
    <Page title="Indicators" tabs={INDICATOR_TABS}>
      <Card flush>
        <Loaded query={useRead(LIST)}>
          {({ data }) => (
            <Table
              label="Tags"
              rows={data.items}
              keyOf={({ tag }) => tag}
              columns={COLUMNS}
              empty={empty}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
