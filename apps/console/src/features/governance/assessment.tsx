import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { download } from '../../api/download';
import { useRead } from '../../api/hooks';
import { Provisional, Status } from '../../ui/badges';
import { Button } from '../../ui/button';
import { DeleteButton } from '../../ui/delete-button';
import { Stat, Stats } from '../../ui/figures';
import { SelectFilter, useChoice } from '../../ui/filters';
import { day } from '../../ui/format';
import { Card, Page, Split } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { Bullets } from '../../ui/text';
import { ControlEntry, RESULTS } from './control';
import type { Assessment } from './types';

interface Props {
  assessment: Assessment;
}

const TIER_TONES = {
  prohibited: 'critical',
  high: 'high',
  limited: 'medium',
  minimal: 'good',
} as const;

export default function AssessmentPage(): ReactNode {
  const { id = '' } = useParams();
  const assessment = useRead('GET /api/ai-security/governance/assessments/{id}', { path: { id } });
  const { data } = assessment;
  return (
    <Page
      title={data?.framework_name ?? 'Assessment'}
      about={data?.disclaimer}
      parent={{ to: '/governance', label: 'Governance' }}
      actions={data && <Actions id={id} />}
    >
      <Loaded query={assessment} framed>
        {(loaded) => (
          <>
            <Totals assessment={loaded} />
            <Split side={<Context assessment={loaded} />}>
              <Controls assessment={loaded} />
            </Split>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Actions({ id }: { id: string }): ReactNode {
  const save = (format: 'csv' | 'html'): Promise<void> =>
    download(
      'GET /api/ai-security/governance/assessments/{id}/export',
      { path: { id }, query: { format } },
      `${id}.${format}`,
    );
  return (
    <>
      <DeleteButton
        route="DELETE /api/ai-security/governance/assessments/{id}"
        path={{ id }}
        name="this assessment"
        consequence="Its answers, their history and its files are lost. Download the bundle first to keep a copy."
        leaveTo="/governance"
      />
      <Button icon={Download} onClick={() => save('csv')}>
        CSV
      </Button>
      <Button icon={Download} onClick={() => save('html')}>
        Printable report
      </Button>
      <Button
        icon={Download}
        onClick={() =>
          download(
            'GET /api/ai-security/governance/assessments/{id}/bundle',
            { path: { id } },
            `${id}.zip`,
          )
        }
      >
        Bundle for an auditor
      </Button>
    </>
  );
}

function Totals({ assessment: { score, provisional, coverage, counts } }: Props): ReactNode {
  return (
    <Stats>
      <Stat label="Score" note="Of 100">
        {score ?? 'None yet'}
        <Provisional when={provisional} />
      </Stat>
      <Stat label="Coverage" note={`${counts.unknown} not known`}>{`${coverage}%`}</Stat>
      <Stat label="Passed">{counts.pass}</Stat>
      <Stat label="Claimed or partial">{counts.claimed + counts.partial}</Stat>
      <Stat label="Failed">{counts.fail}</Stat>
    </Stats>
  );
}

function Controls({ assessment }: Props): ReactNode {
  const result = useChoice('result', RESULTS);
  const controls = assessment.controls.filter((control) => !result || control.result === result);
  return (
    <Card
      title="Controls"
      aside={<SelectFilter name="result" label="Result" choices={RESULTS} />}
      flush
    >
      {controls.length === 0 && <Empty title="No control has this result" />}
      {controls.map((control) => (
        <ControlEntry key={control.id} control={control} id={assessment.assessment_id} />
      ))}
    </Card>
  );
}

const GAPS_SHOWN = 5;

function Context({ assessment: { use_cases, gaps, org_context } }: Props): ReactNode {
  return (
    <>
      <Card title="Use cases" aside="EU risk tier">
        {org_context && <p className="prose muted">{org_context}</p>}
        {use_cases.map(({ use_case, risk_tier, reason, applies_from }, index) => (
          <div key={index}>
            <div className="line">
              <strong>{use_case}</strong>
              <Status value={risk_tier} tones={TIER_TONES} />
            </div>
            <small>
              {reason} {applies_from && `Applies from ${day(applies_from)}.`}
            </small>
          </div>
        ))}
      </Card>
      {gaps.length > 0 && (
        <Card title="Close these gaps first">
          <Bullets
            ordered
            items={gaps.slice(0, GAPS_SHOWN).map((gap) => `${gap.control_id}: ${gap.title}`)}
          />
        </Card>
      )}
    </>
  );
}
