import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAccount } from '../../api/account';
import { write } from '../../api/cache';
import { download } from '../../api/download';
import { useAllowed } from '../../api/hooks';
import { call } from '../../api/request';
import type { Body } from '../../api/types';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { session, tenant } from '../../state/session';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { Checkbox, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Page } from '../../ui/page';
import { toast } from '../../ui/toasts';
import { DeleteAccountForm } from './delete-account';

const POLICY = 'PATCH /api/account/policy';

async function savePolicy(values: FormValues): Promise<void> {
  const body = {
    require_totp: values.checked('require_totp'),
    require_acceptance_reason: values.checked('require_acceptance_reason'),
    require_acceptance_approval: values.checked('require_acceptance_approval'),
    max_acceptance_days: values.number('max_acceptance_days') ?? null,
  };
  await write(POLICY, { body });
  toast('The policy is saved.');
}

async function rename(values: FormValues): Promise<void> {
  await write('PATCH /api/account', { body: { name: values.text('name') } });
  toast('The name is saved.');
}

async function remove(body: Body<'DELETE /api/account'>): Promise<void> {
  await call('DELETE /api/account', { body });
  if (tenant.get()) tenant.set(null);
  else session.set(null);
  toast('The account is deleted.');
}

export default function AccountSettings(): ReactNode {
  const { id, name, is_tenant, policy, user } = useAccount();
  const disabled = !useAllowed(POLICY);
  const save = (): Promise<void> => download('GET /api/account/export', {}, `${id}.zip`);
  const box = (
    field: Exclude<keyof typeof policy, 'max_acceptance_days'>,
    label: string,
  ): ReactNode => (
    <Checkbox name={field} label={label} defaultChecked={policy[field]} disabled={disabled} />
  );
  return (
    <Page title="Settings" tabs={SETTINGS_TABS}>
      {!is_tenant && (
        <Card title="Team">
          <Form submit="Rename" needs="PATCH /api/account" onSubmit={rename}>
            <TextField
              name="name"
              label="Name"
              defaultValue={name ?? ''}
              hint="Invitations show it."
              disabled={disabled}
              required
            />
          </Form>
        </Card>
      )}
      <Card title="Policy">
        <Form submit="Save policy" needs={POLICY} onSubmit={savePolicy}>
          {box('require_totp', 'Members who sign in with a password need a second factor')}
          {box('require_acceptance_reason', 'Accepting a risk needs a reason')}
          {box('require_acceptance_approval', 'Accepting a risk needs a second person’s approval')}
          <TextField
            name="max_acceptance_days"
            label="Longest acceptance, in days"
            type="number"
            defaultValue={policy.max_acceptance_days ?? ''}
            hint="Empty is no limit. Acceptances in force are not shortened."
            disabled={disabled}
          />
        </Form>
      </Card>
      <Card title="Your data">
        <p className="muted">
          The export is a ZIP file of all that this account and its tenants have stored, without
          credentials.
        </p>
        <div className="row">
          <Button icon={Download} needs="GET /api/account/export" onClick={save}>
            Export
          </Button>
          <DialogButton
            needs="DELETE /api/account"
            title={`Delete ${name ?? 'this account'}?`}
            dialog={() => (
              <DeleteAccountForm id={id} save={save} remove={remove} asksPassword={!user.sso} />
            )}
          >
            Delete account
          </DialogButton>
        </div>
      </Card>
    </Page>
  );
}
