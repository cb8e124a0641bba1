import { ClipboardCheck, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { usePages, useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Provisional } from '../../ui/badges';
import { DialogButton } from '../../ui/dialog';
import { labelsOf, SelectField, TextArea } from '../../ui/fields';
import { Score } from '../../ui/figures';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { count, day } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, Listed, Loaded } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

const LIST = 'GET /api/ai-security/governance/assessments';
const ASSESS = 'POST /api/ai-security/governance/assess';

type Framework = Reply<'GET /api/ai-security/governance/frameworks'>['frameworks'][number];

const ROLES = CHOICES['AssessInput.role'];

const COLUMNS: Column<Reply<typeof LIST>['assessments'][number]>[] = [
  {
    head: 'Framework',
    kind: 'main',
    cell: ({ assessment_id, framework_name, provisional, created_at }) => (
      <Lines sub={`Started ${day(created_at)}`}>
        <Link className="row-link" to={`/governance/${assessment_id}`}>
          {framework_name}
        </Link>
        <Provisional when={provisional} />
      </Lines>
    ),
  },
  {
    head: 'Score',
    cell: ({ score }) => (score === null ? 'None yet' : <Score label="Score" value={score} />),
  },
  { head: 'Coverage', kind: 'num', cell: ({ coverage }) => `${coverage}%` },
  { head: 'Failing', kind: 'num extra', cell: ({ counts }) => counts.fail },
  { head: 'Changed', kind: 'extra', cell: (row) => <Ago time={row.updated_at} /> },
];

export default function Assessments(): ReactNode {
  const pages = usePages(LIST, { query: { limit: 50 } }, ({ assessments }) => assessments);
  const start = (
    <DialogButton
      look="primary"
      icon={Plus}
      needs={ASSESS}
      title="New assessment"
      dialog={() => <NewAssessment />}
    >
      New assessment
    </DialogButton>
  );
  return (
    <Page title="Governance" about="Self-assessments, with your scans as evidence." actions={start}>
      <Card flush>
        <Listed
          pages={pages}
          empty={
            <Empty icon={ClipboardCheck} title="No assessments yet">
              Assess yourself against NIST AI RMF, ISO/IEC 42001, the EU AI Act or the OWASP LLM Top
              10.
            </Empty>
          }
        >
          {(rows) => <Table label="Assessments" rows={rows} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}

function NewAssessment(): ReactNode {
  const catalogue = useRead('GET /api/ai-security/governance/frameworks');
  return (
    <Loaded query={catalogue}>{({ frameworks }) => <AssessForm frameworks={frameworks} />}</Loaded>
  );
}

function AssessForm({ frameworks }: { frameworks: Framework[] }): ReactNode {
  const navigate = useNavigate();
  async function assess(values: FormValues): Promise<void> {
    const body = {
      framework_id: values.choice(
        'framework_id',
        frameworks.map(({ id }) => id),
      ),
      role: values.choice('role', ROLES),
      ai_use_cases: values.lines('ai_use_cases'),
      org_context: values.optional('org_context'),
    };
    const { assessment_id } = await write(ASSESS, { body });
    await navigate(`/governance/${assessment_id}`);
  }
  const choices = labelsOf(frameworks, ({ id, name, controls }) => [
    id,
    `${name} (${count(controls, 'control')})`,
  ]);
  return (
    <Form submit="Start" onSubmit={assess}>
      <SelectField name="framework_id" label="Framework" choices={choices} />
      <TextArea
        name="ai_use_cases"
        label="Use cases"
        required
        placeholder={'A chatbot that answers customers\nRanking job applicants'}
        hint="One to a line, in English. Each is given an EU risk tier."
      />
      <SelectField
        name="role"
        label="Your role"
        choices={ROLES}
        defaultValue="both"
        hint="Whether you provide the systems or deploy them."
      />
      <TextArea name="org_context" label="About your organisation" rows={2} hint="Optional." />
    </Form>
  );
}
