import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { invalidField } from '../../api/error';
import type { Body } from '../../api/types';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';

interface Props {
  id: string;
  save: () => Promise<void>;
  remove: (body: Body<'DELETE /api/account'>) => Promise<unknown>;
  /** The admin, and a user of single sign-on, have none to give. */
  asksPassword: boolean;
}

export function DeleteAccountForm({ id, save, remove, asksPassword }: Props): ReactNode {
  async function submit(values: FormValues): Promise<void> {
    if (values.text('confirm') !== id) throw invalidField('confirm', `must be ${id}`);
    await remove({ confirm: id, password: values.exact('password') || undefined });
  }
  return (
    <Form
      submit="Delete for good"
      look="danger"
      onSubmit={submit}
      actions={
        <Button icon={Download} onClick={save}>
          Export first
        </Button>
      }
    >
      <p>
        Its members, keys, tenants, data and audit log are deleted, and cannot be brought back. To
        confirm, type <code>{id}</code>.
      </p>
      <TextField name="confirm" label="Account id" required />
      {asksPassword && (
        <TextField
          name="password"
          label="Your password"
          type="password"
          autoComplete="current-password"
          required
        />
      )}
    </Form>
  );
}
