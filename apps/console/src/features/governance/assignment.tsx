import type { ReactNode } from 'react';
import { useAccount } from '../../api/account';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import { deadlineDate } from '../../ui/deadlines';
import { DialogButton } from '../../ui/dialog';
import { labelsOf, SelectField, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import type { ControlProps } from './types';

const ASSIGN = 'PATCH /api/ai-security/governance/assessments/{id}/controls';

export function AssignButton(props: ControlProps): ReactNode {
  return (
    <DialogButton
      needs={ASSIGN}
      title={`Assign ${props.control.id}`}
      dialog={(close) => <AssignForm {...props} onDone={close} />}
    >
      Assign
    </DialogButton>
  );
}

function AssignForm({ id, control, onDone }: ControlProps & { onDone: () => void }): ReactNode {
  const { user } = useAccount();
  const members = useRead('GET /api/account/members').data?.members ?? [];
  const owners = labelsOf([user, ...(control.owner ? [control.owner] : []), ...members], (each) => [
    each.id,
    each.email,
  ]);
  const due = deadlineDate(control.due_at);
  function save(values: FormValues): Promise<unknown> {
    return write(ASSIGN, {
      path: { id },
      body: {
        control_id: control.id,
        owner: values.changed('owner', control.owner?.id),
        due_at: values.changedDeadline('due_at', control.due_at),
      },
    });
  }
  return (
    <Form submit="Save" onSubmit={save} onDone={onDone}>
      <div className="fields">
        <SelectField
          name="owner"
          label="Owner"
          none="Nobody"
          choices={owners}
          defaultValue={control.owner?.id}
        />
        <TextField name="due_at" label="Due" type="date" defaultValue={due} />
      </div>
    </Form>
  );
}
