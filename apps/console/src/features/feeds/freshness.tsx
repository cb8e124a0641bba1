import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import { type Source, type Sources, SourceStatus } from './sources';

const SHOWN = 6;

/** Those in use, with the ones that need attention first. */
function worthShowing(sources: Source[]): Source[] {
  const trouble = ({ status, stale }: Source): number => (status === 'failing' ? 2 : Number(stale));
  return sources
    .filter(({ records, status }) => records > 0 || status === 'failing')
    .toSorted((a, b) => trouble(b) - trouble(a))
    .slice(0, SHOWN);
}

export function Freshness({ sources }: { sources: Sources }): ReactNode {
  return (
    <Card title="Feed freshness" aside={<Link to="/feeds">All feeds</Link>} flush>
      <Loaded query={sources}>
        {({ data }) => (
          <Table
            label="Feed freshness"
            rows={worthShowing(data.items)}
            empty={<Empty title="No feed has loaded anything yet" />}
            columns={[
              {
                head: 'Feed',
                cell: (source) => (
                  <>
                    <div className="wraps">{source.name}</div>
                    <SourceStatus source={source} />
                  </>
                ),
              },
              {
                head: 'Newest record',
                kind: 'num',
                cell: (source) => <Ago time={source.newest_record} none="Undated" />,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
