import type { ReactNode } from 'react';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { CheckboxGroup, labelsOf, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import { type FormValues, ifAny } from '../../ui/form-values';

const SCOPES = CHOICES['CreateKeyInput.scopes'];

export function KeyForm(props: { onIssued: (key: string) => void; onDone: () => void }): ReactNode {
  async function create(values: FormValues): Promise<void> {
    const body = {
      label: values.text('label'),
      expires_at: values.endOfDay('expires_at'),
      scopes: ifAny(values.choices('scopes', SCOPES)),
    };
    props.onIssued((await write('POST /api/developer/keys', { body })).key);
  }
  return (
    <Form submit="Create key" onSubmit={create} onDone={props.onDone}>
      <div className="fields">
        <TextField name="label" label="Label" placeholder="CI pipeline" required />
        <TextField
          name="expires_at"
          label="Last day"
          type="date"
          hint="Optional. It ends in UTC."
        />
      </div>
      <CheckboxGroup
        name="scopes"
        label="Only these scopes"
        choices={labelsOf(SCOPES, (scope) => [scope, scope])}
        hint="With none ticked, the key has all."
      />
    </Form>
  );
}
