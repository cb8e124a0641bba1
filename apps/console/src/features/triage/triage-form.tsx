import { type ReactNode, useState } from 'react';
import { CHOICES } from '../../../generated/choices';
import { useAccount } from '../../api/account';
import { useRead } from '../../api/hooks';
import type { Body, Route } from '../../api/types';
import { DialogButton } from '../../ui/dialog';
import { labelsOf, SelectField, TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import type { Triage } from './triage';

const STATUSES = CHOICES['TriageInput.status'];

type Change = Body<'PATCH /api/v1/intel/threats/{id}/triage'>;

interface Props {
  triage?: Partial<Triage> | null;
  save: (change: Change) => Promise<unknown>;
}

export function TriageButton({
  title,
  needs,
  ...form
}: Props & { title: string; needs: Route }): ReactNode {
  return (
    <DialogButton
      needs={needs}
      title={title}
      dialog={(close) => <TriageForm {...form} onDone={close} />}
    >
      Triage
    </DialogButton>
  );
}

const dayOf = (time: string | null | undefined): string => time?.slice(0, 10) ?? '';

/** What was not touched is left out, so that a time of day or a former member's name survives. */
function changeIn(values: FormValues, before: Props['triage']): Change {
  const changed = (name: string, was = ''): string | null | undefined =>
    values.text(name) === was ? undefined : values.text(name) || null;
  const status = values.choice('status', STATUSES);
  const until = changed('accepted_until', dayOf(before?.accepted_until)) ?? before?.accepted_until;
  return {
    status,
    owner: changed('owner', before?.owner?.id),
    note: changed('note', before?.note ?? ''),
    due_at: changed('due_at', dayOf(before?.due_at)),
    accepted_until: status === 'accepted' ? (until ?? undefined) : undefined,
  };
}

function TriageForm({ triage, save, onDone }: Props & { onDone: () => void }): ReactNode {
  const [status, setStatus] = useState<string>(triage?.status ?? 'in_progress');
  const { user } = useAccount();
  const members = useRead('GET /api/account/members').data?.members ?? [];
  const people = [user, ...(triage?.owner ? [triage.owner] : []), ...members];
  const owners = labelsOf(people, ({ id, email }) => [id, email]);

  return (
    <Form submit="Save" onSubmit={(values) => save(changeIn(values, triage))} onDone={onDone}>
      <div className="fields">
        <SelectField
          name="status"
          label="Status"
          choices={STATUSES}
          value={status}
          onChange={({ target }) => setStatus(target.value)}
        />
        <SelectField
          name="owner"
          label="Owner"
          none="Nobody"
          choices={owners}
          defaultValue={triage?.owner?.id}
        />
      </div>
      <div className="fields">
        <TextField name="due_at" label="Due" type="date" defaultValue={dayOf(triage?.due_at)} />
        {status === 'accepted' && (
          <TextField
            name="accepted_until"
            label="Accepted until"
            type="date"
            defaultValue={dayOf(triage?.accepted_until)}
            required
          />
        )}
      </div>
      <TextArea
        name="note"
        label="Note"
        defaultValue={triage?.note ?? ''}
        hint="What is fixed, not affected or accepted leaves your lists and your grade."
      />
    </Form>
  );
}
