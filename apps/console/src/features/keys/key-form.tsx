import type { ReactNode } from 'react';
import { CHOICES } from '../../../generated/choices';
import { useAccount } from '../../api/account';
import { write } from '../../api/cache';
import { CheckboxGroup, labelsOf, SelectField, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import { type FormValues, ifAny } from '../../ui/form-values';
import { words } from '../../ui/format';

const SCOPES = CHOICES['CreateKeyInput.scopes'];
const ROLES = CHOICES['CreateKeyInput.role'];

export function KeyForm(props: { onIssued: (key: string) => void; onDone: () => void }): ReactNode {
  const isOwner = useAccount().user.role === 'owner';
  async function create(values: FormValues): Promise<void> {
    const [role] = values.choices('role', ROLES);
    const body = {
      label: values.text('label'),
      expires_at: values.endOfDay('expires_at'),
      scopes: ifAny(values.choices('scopes', SCOPES)),
      service: role !== undefined,
      role,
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
          hint="Optional. It ends at your midnight."
        />
      </div>
      {isOwner && (
        <SelectField
          name="role"
          label="Acts as"
          none="You"
          choices={labelsOf(ROLES, (role) => [role, `A service: ${words(role)}`])}
          hint="A service key belongs to the account, and keeps working when you leave."
        />
      )}
      <CheckboxGroup
        name="scopes"
        label="Only these scopes"
        choices={labelsOf(SCOPES, (scope) => [scope, scope])}
        hint="With none ticked, the key has all but audit:read."
      />
    </Form>
  );
}
