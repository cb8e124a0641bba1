import type { ReactNode } from 'react';
import { useAccount } from '../../api/account';
import { call } from '../../api/request';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { SHORTCUTS } from '../../navigation/shortcuts';
import { session } from '../../state/session';
import { NewPasswordField, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { words } from '../../ui/format';
import { Card, Page, Split } from '../../ui/page';
import { Facts } from '../../ui/text';
import { toast } from '../../ui/toasts';
import { SecondFactor } from './second-factor';
import { Sessions } from './sessions';

async function changePassword(values: FormValues): Promise<void> {
  const body = {
    current_password: values.exact('current_password'),
    new_password: values.exact('new_password'),
  };
  await call('POST /api/auth/password', { body }, { outsideTenant: true });
  session.set(null);
  toast('Your password is changed. Sign in with the new one.');
}

export default function You(): ReactNode {
  const { id, name, tier, user } = useAccount();
  return (
    <Page title="Settings" tabs={SETTINGS_TABS}>
      <Split
        side={
          <Card title="Keyboard">
            <Facts facts={SHORTCUTS} />
          </Card>
        }
      >
        <Card title="Your sign-in">
          <Facts
            facts={{
              Email: user.email,
              Role: words(user.role),
              Team: name,
              'Signs in with': user.sso ? 'Single sign-on' : 'A password',
              Tier: words(tier),
              'Account id': <code>{id}</code>,
            }}
          />
        </Card>
        {!user.sso && (
          <Card title="Password" aside="A change signs you out everywhere. Keys keep working.">
            <Form submit="Change password" onSubmit={changePassword}>
              <input hidden readOnly autoComplete="username" value={user.email} />
              <div className="fields">
                <TextField
                  name="current_password"
                  label="Current password"
                  type="password"
                  autoComplete="current-password"
                  required
                />
                <NewPasswordField name="new_password" label="New password" />
              </div>
            </Form>
          </Card>
        )}
        {!user.sso && <SecondFactor />}
        <Sessions />
      </Split>
    </Page>
  );
}
