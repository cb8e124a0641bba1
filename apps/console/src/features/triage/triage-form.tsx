import { type ReactNode, useState } from 'react';
import { CHOICES } from '../../../generated/choices';
import { useAccount } from '../../api/account';
import { useRead } from '../../api/hooks';
import type { Body, Route } from '../../api/types';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { labelsOf, SelectField, TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { day } from '../../ui/format';
import { Notice } from '../../ui/states';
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
      dialog={(close) => (
        <>
          <Approval {...form} onDone={close} />
          <TriageForm {...form} onDone={close} />
        </>
      )}
    >
      Triage
    </DialogButton>
  );
}

function Approval({ triage, save, onDone }: Props & { onDone: () => void }): ReactNode {
  const { user } = useAccount();
  const members = useRead('GET /api/account/members').data?.members ?? [];
  const pending = triage?.pending_acceptance;
  if (!pending) return null;
  const asker = members.find(({ id }) => id === pending.requested_by)?.email ?? 'A member';
  const isOwn = pending.requested_by === user.id;
  return (
    <Notice tone="medium">
      <div className="stack">
        <p className="prose">
          {asker} asks to accept this until {day(pending.until)}. {pending.reason}
        </p>
        <div className="row">
          {!isOwn && (
            <Button
              look="primary"
              onClick={() => save({ approve: true, accepted_until: pending.until }).then(onDone)}
            >
              Approve
            </Button>
          )}
          <Button onClick={() => save({ approve: false }).then(onDone)}>
            {isOwn ? 'Withdraw' : 'Decline'}
          </Button>
        </div>
      </div>
    </Notice>
  );
}

const dayOf = (time: string | null | undefined): string => time?.slice(0, 10) ?? '';

function changeIn(values: FormValues, before: Props['triage']): Change {
  const status = values.choice('status', STATUSES);
  const until =
    values.changed('accepted_until', dayOf(before?.accepted_until)) ?? before?.accepted_until;
  return {
    status,
    owner: values.changed('owner', before?.owner?.id),
    note: values.changed('note', before?.note ?? ''),
    due_at: values.changed('due_at', dayOf(before?.due_at)),
    accepted_until: status === 'accepted' ? (until ?? undefined) : undefined,
    reason: values.optional('reason'),
  };
}

function TriageForm({ triage, save, onDone }: Props & { onDone: () => void }): ReactNode {
  const [status, setStatus] = useState<string>(triage?.status ?? 'in_progress');
  const { user, policy } = useAccount();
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
      {status === 'accepted' && (
        <TextArea
          name="reason"
          label="Reason"
          rows={2}
          defaultValue={triage?.acceptance?.reason ?? ''}
          required={policy.require_acceptance_reason}
          hint={[
            policy.max_acceptance_days && `For up to ${policy.max_acceptance_days} days.`,
            policy.require_acceptance_approval && 'It counts once another member approves.',
          ]
            .filter(Boolean)
            .join(' ')}
        />
      )}
      <TextArea
        name="note"
        label="Note"
        defaultValue={triage?.note ?? ''}
        hint="What is fixed, not affected or accepted leaves your lists and your grade."
      />
    </Form>
  );
}
