import type { ReactNode } from 'react';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { count, number } from '../../ui/format';
import { Card, Fold } from '../../ui/page';
import { Empty } from '../../ui/states';
import { CveLinks, Facts } from '../../ui/text';
import { Exposure } from './exposure';
import { ReportPage } from './report-page';

const ROUTE = 'GET /api/orchestrator/god-mode/compliance';

type Gap = Reply<typeof ROUTE>['frameworks'][number]['control_gaps'][number];

export default function Compliance(): ReactNode {
  return (
    <ReportPage name="compliance-report" query={useRead(ROUTE)}>
      {({ note, cves_analysed, frameworks }) => (
        <>
          <p className="muted prose">{note}</p>
          {frameworks.map(({ id, name, control_gaps }) => (
            <Card key={id} title={name} flush>
              {control_gaps.length === 0 && (
                <Empty
                  title={
                    cves_analysed > 0
                      ? 'No analysed CVE bears on its controls'
                      : 'Not known, as no CVE was analysed'
                  }
                />
              )}
              {control_gaps.map((gap) => (
                <GapEntry key={gap.control} gap={gap} />
              ))}
            </Card>
          ))}
        </>
      )}
    </ReportPage>
  );
}

function GapEntry({ gap }: { gap: Gap }): ReactNode {
  const { control, topic, applies_to, status, affecting_assets, to_review } = gap;
  return (
    <Fold
      head={
        <>
          <span className="grow">
            <span className="code-name">{control}</span> {topic}
          </span>
          <Exposure value={status} />
          <small className="date">
            {affecting_assets.length > 0 && `${number(affecting_assets.length)} of `}
            {count(affecting_assets.length + to_review.length, 'CVE')}
          </small>
        </>
      }
    >
      <Facts
        facts={{
          'Applies to': applies_to,
          'In your assets': affecting_assets.length > 0 && <CveLinks ids={affecting_assets} />,
          'To review': to_review.length > 0 && <CveLinks ids={to_review} />,
        }}
      />
    </Fold>
  );
}
