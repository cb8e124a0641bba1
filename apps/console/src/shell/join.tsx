import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { call } from '../api/request';
import { startSession } from '../state/session';
import { NewPasswordField, TextField } from '../ui/fields';
import { Form } from '../ui/form';
import type { FormValues } from '../ui/form-values';
import { words } from '../ui/format';
import { Loading, Notice } from '../ui/states';
import { Facts } from '../ui/text';
import { Entrance, SignOnButton, useSignOn } from './sign-in';

/** The token is in the address's fragment, which browsers send to no server or proxy. */
export function Join(): ReactNode {
  const navigate = useNavigate();
  const sso = useSignOn();
  const token = useLocation().hash.slice(1);
  const { data, error } = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => call('POST /api/auth/preview-invitation', { body: { token } }),
    enabled: token !== '',
    staleTime: Infinity,
  });

  async function join(values: FormValues): Promise<void> {
    const login = await call('POST /api/auth/accept-invitation', {
      body: { token, password: values.exact('password') },
    });
    startSession(login);
    await navigate('/', { replace: true });
  }

  if (!data) {
    return (
      <Entrance title="Join your team">
        {error && <Notice tone="critical">{error.message}</Notice>}
        {token && !error ? (
          <Loading />
        ) : (
          <Form
            submit="Continue"
            onSubmit={async (values) => navigate({ hash: values.text('token') })}
          >
            <TextField name="token" label="Invitation token" required />
          </Form>
        )}
      </Entrance>
    );
  }
  return (
    <Entrance title={`Join ${data.team.replace(/^The team of /, 'the team of ')}`}>
      <Facts
        facts={{
          'Invited by': data.invited_by,
          'Your address': data.email,
          Role: words(data.role),
        }}
      />
      {sso?.required ? (
        <SignOnButton name={sso.name} />
      ) : (
        <Form submit="Accept invitation" onSubmit={join}>
          <NewPasswordField name="password" label="Choose a password" />
          <small>If this address has an account already, that one stays as it is.</small>
        </Form>
      )}
    </Entrance>
  );
}
