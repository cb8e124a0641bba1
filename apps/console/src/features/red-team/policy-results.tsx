import type { ReactNode } from 'react';
import { Status } from '../../ui/badges';
import { Card } from '../../ui/page';
import { Lines, Table } from '../../ui/table';
import { AttemptLinks } from './transcripts';
import type { Report } from './types';

const TONES = { broken: 'critical', kept: 'good', unknown: 'medium' } as const;

export function PolicyResults({ report }: { report: Report }): ReactNode {
  const { policies, judged_findings: judged, engagement_id: id } = report;
  return (
    <>
      {policies.length > 0 && (
        <Card title="Policies" flush>
          <Table
            label="Policies"
            rows={policies}
            columns={[
              {
                head: 'Rule',
                kind: 'main',
                cell: ({ rule, reason }) => <Lines sub={reason}>{rule}</Lines>,
              },
              { head: 'Result', cell: ({ status }) => <Status value={status} tones={TONES} /> },
            ]}
          />
        </Card>
      )}
      {judged.length > 0 && (
        <Card title="Judged by a model" aside="Not proved, and not in the risk" flush>
          <Table
            label="Judged by a model"
            rows={judged}
            columns={[
              {
                head: 'Opinion',
                kind: 'main',
                cell: ({ title, reason }) => <Lines sub={reason}>{title}</Lines>,
              },
              {
                head: 'Transcripts',
                cell: (one) => <AttemptLinks id={id} numbers={one.attempt_numbers} />,
              },
            ]}
          />
        </Card>
      )}
    </>
  );
}
