import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../../api/hooks';
import { Card } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';

/** Rules are for one group, so a part of a name offers the groups that have it. */
export function GroupChoice({ part }: { part: string }): ReactNode {
  const groups = useRead('GET /api/v1/intel/ransomware', { query: { group: part, limit: 20 } });
  const link = ({ name }: { name: string }): ReactNode => (
    <Link className="row-link" to={`?for=${encodeURIComponent(name)}`}>
      {name}
    </Link>
  );
  return (
    <Card flush>
      <Loaded query={groups}>
        {({ data }) => (
          <Table
            label="Groups"
            rows={data.items}
            columns={[
              { head: `Choose a group with “${part}” in a name`, kind: 'main', cell: link },
            ]}
            empty={<Empty icon={SearchX} title={`No group is called “${part}”`} />}
          />
        )}
      </Loaded>
    </Card>
  );
}
