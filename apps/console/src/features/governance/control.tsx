import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { Badge, Status } from '../../ui/badges';
import { deadlineDay } from '../../ui/deadlines';
import { DialogButton } from '../../ui/dialog';
import { SelectField, TextArea } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { day, words } from '../../ui/format';
import { Fold } from '../../ui/page';
import { Facts, WebLink } from '../../ui/text';
import { AssignButton } from './assignment';
import { AttachButton, Files } from './files';
import { HistoryButton } from './history';
import type { ControlProps } from './types';

const ROUTE = 'PATCH /api/ai-security/governance/assessments/{id}';

export const RESULTS = ['fail', 'unknown', 'partial', 'claimed', 'pass', 'not_applicable'] as const;

const ANSWERS = CHOICES['AnswerInput.status'];

const TONES = {
  pass: 'good',
  claimed: 'low',
  partial: 'medium',
  fail: 'critical',
  supports: 'good',
  contradicts: 'critical',
} as const;

export function ControlEntry({ id, control }: ControlProps): ReactNode {
  const { answer, evidence, evidence_total, applies_from } = control;
  const scans = evidence.map(({ effect, summary, date, asset_id, asset_name }, index) => (
    <p key={index}>
      <Status value={effect} tones={TONES} /> {summary}{' '}
      <Link to={`/assets/${asset_id}`}>{asset_name}</Link>, {day(date)}
    </p>
  ));
  const links = answer?.evidence_links.map((url) => (
    <div key={url}>
      <WebLink url={url} />
    </div>
  ));
  return (
    <Fold
      head={
        <>
          <Status value={control.result} tones={TONES} />
          <span className="grow">
            <span className="code-name">{control.id}</span> {control.title}
          </span>
          {control.overdue && <Badge tone="critical">Overdue</Badge>}
        </>
      }
    >
      <Facts
        facts={{
          Applies: `${control.applies_because}${applies_from ? ` From ${day(applies_from)}.` : ''}`,
          Answer: answer ? `${words(answer.status)}, on ${day(answer.answered_at)}` : 'None yet',
          Owner: control.owner?.email,
          Due: control.due_at && deadlineDay(control.due_at),
          Files: control.files.length > 0 && <Files id={id} control={control} />,
          Notes: answer?.notes && <span className="prose">{answer.notes}</span>,
          Links: links?.length ? links : null,
          'From scans': scans.length > 0 && scans,
          'Not shown':
            evidence_total > scans.length && `${evidence_total - scans.length} more from scans`,
        }}
      />
      <div className="row">
        <DialogButton
          needs={ROUTE}
          title={`Answer ${control.id}`}
          dialog={(close) => <AnswerForm id={id} control={control} onDone={close} />}
        >
          {answer ? 'Change the answer' : 'Answer'}
        </DialogButton>
        <AttachButton id={id} control={control} />
        <AssignButton id={id} control={control} />
        <HistoryButton id={id} control={control} />
      </div>
    </Fold>
  );
}

function AnswerForm({ id, control, onDone }: ControlProps & { onDone: () => void }): ReactNode {
  function save(values: FormValues): Promise<unknown> {
    const answer = {
      control_id: control.id,
      status: values.choice('status', ANSWERS),
      notes: values.optional('notes'),
      evidence_links: values.lines('evidence_links'),
    };
    return write(ROUTE, { path: { id }, body: { answers: [answer] } });
  }
  const { answer } = control;
  return (
    <Form submit="Save" onSubmit={save} onDone={onDone}>
      <p>{control.title}</p>
      <SelectField
        name="status"
        label="Status"
        choices={ANSWERS}
        none={answer ? undefined : 'Choose one'}
        defaultValue={answer?.status}
        required
      />
      <TextArea
        name="notes"
        label="Notes"
        defaultValue={answer?.notes}
        hint="Needed if it is not applicable."
      />
      <TextArea
        name="evidence_links"
        label="Evidence links"
        rows={2}
        defaultValue={answer?.evidence_links.join('\n')}
        hint="One to a line. A link alone leaves a control claimed: attach a file to pass it."
      />
    </Form>
  );
}
