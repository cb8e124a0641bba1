import type { ReactNode } from 'react';
import { usePages, useRead } from '../../api/hooks';
import { LevelBadge } from '../../ui/badges';
import { labelsOf } from '../../ui/fields';
import { SelectFilter, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';
import type { Report } from './types';

const GROUPS = ['new', 'fixed', 'still_open', 'not_tried_before', 'not_retested'] as const;

export function Changes({ report }: { report: Report }): ReactNode {
  const [chosen] = useParam('with');
  const completed = usePages(
    'GET /api/ai-security/redteam',
    { query: { target_asset_id: report.target_asset_id, status: 'completed', limit: 100 } },
    ({ engagements }) => engagements,
  );
  return (
    <Loaded query={completed} framed>
      {(all) => {
        const earlier = all.filter(({ created_at }) => created_at < report.created_at);
        const other = chosen ?? report.repeat_of ?? earlier[0]?.engagement_id;
        if (!other || report.status === 'running') {
          return (
            <Card>
              <Empty title="Nothing to compare yet">
                Repeat an engagement after a fix. When it ends, this shows what the fix has changed.
              </Empty>
            </Card>
          );
        }
        return (
          <>
            <div className="row">
              <SelectFilter
                name="with"
                label="Compare with"
                none={report.repeat_of ? 'Since the one that it repeats' : 'Since the one before'}
                choices={labelsOf(earlier, ({ engagement_id, created_at }) => [
                  engagement_id,
                  `Since ${new Date(created_at).toLocaleString()}`,
                ])}
              />
            </div>
            <Comparison id={report.engagement_id} other={other} />
          </>
        );
      }}
    </Loaded>
  );
}

function Comparison({ id, other }: { id: string; other: string }): ReactNode {
  const comparison = useRead('GET /api/ai-security/redteam/{id}/compare', {
    path: { id },
    query: { with: other },
  });
  return (
    <Loaded query={comparison} framed>
      {(data) =>
        GROUPS.map((group) => (
          <Card key={group} title={words(group)} aside={String(data[group].length)} flush>
            {data[group].length > 0 && (
              <Table
                label={words(group)}
                rows={data[group]}
                columns={[
                  { head: 'Probe', kind: 'main', cell: ({ title }) => title },
                  { head: 'Category', kind: 'extra', cell: ({ category }) => words(category) },
                  { head: 'Severity', cell: ({ severity }) => <LevelBadge level={severity} /> },
                ]}
              />
            )}
          </Card>
        ))
      }
    </Loaded>
  );
}
