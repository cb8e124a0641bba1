import { type ReactNode, useEffect, useState } from 'react';
import { CHOICES } from '../../../generated/choices';
import { useAccount } from '../../api/account';
import { refreshView } from '../../api/cache';
import { hasCode } from '../../api/error';
import { useRead } from '../../api/hooks';
import type { Body, Route } from '../../api/types';
import { Button } from '../../ui/button';
import { deadlineDate, deadlineDay } from '../../ui/deadlines';
import { DialogButton } from '../../ui/dialog';
import { labelsOf, SelectField, TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Notice } from '../../ui/states';
import type { Triage } from './triage';

const STATUSES = CHOICES['TriageInput.status'];

type Change = Body<'PATCH /api/v1/intel/threats/{id}/triage'>;

interface Props {
  triage?: Partial<Triage> | null;
  save: (change: Change) => Promise<unknown>;
  clear?: (expected: { expected_updated_at?: string }) => Promise<unknown>;
  /** It is a finding that says that something is not known. */
  isUnknown?: boolean;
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
          {asker} asks to accept this until {deadlineDay(pending.until)}. {pending.reason}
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

const firstStatus = (triage: Props['triage']): string => triage?.status ?? 'in_progress';

/** Only what the user has changed since the form opened, so that nothing else is overwritten. */
function changeIn(values: FormValues, opened: Props['triage'], hasStatus: boolean): Change {
  const status = values.choice('status', STATUSES);
  const accepted_until =
    status === 'accepted'
      ? (values.changedDeadline('accepted_until', opened?.accepted_until) ?? undefined)
      : undefined;
  return {
    status: hasStatus && status === firstStatus(opened) ? undefined : status,
    owner: values.changed('owner', opened?.owner?.id),
    note: values.changed('note', opened?.note ?? ''),
    due_at: values.changedDeadline('due_at', opened?.due_at),
    accepted_until,
    reason: accepted_until
      ? values.optional('reason')
      : (values.changed('reason', opened?.acceptance?.reason ?? '') ?? undefined),
  };
}

const GRADE_HINTS = {
  known: 'What is fixed, not affected or accepted leaves your lists and your grade.',
  unknown: 'If you accept this, it leaves your lists. It stays in your grade until it is known.',
};

function TriageForm(props: Props & { onDone: () => void }): ReactNode {
  const { save, clear, isUnknown, onDone } = props;
  const [triage] = useState(props.triage);
  const [status, setStatus] = useState(firstStatus(triage));
  const { user, policy } = useAccount();
  const members = useRead('GET /api/account/members').data?.members ?? [];
  const people = [user, ...(triage?.owner ? [triage.owner] : []), ...members];
  const owners = labelsOf(people, ({ id, email }) => [id, email]);

  // After a warning, a write expects the state that the user was warned of.
  const [expected_updated_at, setExpected] = useState(triage?.updated_at ?? null);
  const [isWarned, setWarned] = useState(false);
  // Reloading any earlier could take the row out of its list, and this form with it.
  useEffect(() => (isWarned ? () => void refreshView() : undefined), [isWarned]);

  async function warnIfStale(sent: Promise<unknown>, advice: string): Promise<void> {
    try {
      await sent;
    } catch (error) {
      if (!hasCode(error, 'CONFLICT') || error.details.updatedAt === undefined) throw error;
      setExpected(error.details.updatedAt);
      setWarned(true);
      throw new Error(`${error.message} ${advice}`, { cause: error });
    }
  }

  function submit(values: FormValues): Promise<void> {
    const change = changeIn(values, triage, expected_updated_at !== null);
    return warnIfStale(
      save({ ...change, expected_updated_at }),
      'Save again to add your changes to it.',
    );
  }

  const clearing = triage?.updated_at && clear && (
    <Button
      onClick={() =>
        warnIfStale(
          clear({ expected_updated_at: expected_updated_at ?? triage.updated_at }),
          'Press again to clear it anyway.',
        ).then(onDone)
      }
    >
      Clear triage
    </Button>
  );
  return (
    <Form submit="Save" onSubmit={submit} onDone={onDone} actions={clearing}>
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
        <TextField
          name="due_at"
          label="Due"
          type="date"
          defaultValue={deadlineDate(triage?.due_at)}
        />
        {status === 'accepted' && (
          <TextField
            name="accepted_until"
            label="Accepted until"
            type="date"
            defaultValue={deadlineDate(triage?.accepted_until)}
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
        hint={GRADE_HINTS[isUnknown ? 'unknown' : 'known']}
      />
    </Form>
  );
}
