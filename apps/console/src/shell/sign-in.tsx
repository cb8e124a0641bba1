import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { hasCode } from '../api/error';
import { call } from '../api/request';
import type { Reply } from '../api/types';
import { returnTo, startSession } from '../state/session';
import { Button } from '../ui/button';
import { CodeField, labelsOf, NewPasswordField, SelectField, TextField } from '../ui/fields';
import { Form } from '../ui/form';
import type { FormValues } from '../ui/form-values';
import { useTitle } from '../ui/page';
import logo from './logo.svg';

export function Entrance({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <main className="entrance">
      <div className="brand">
        <img src={logo} alt="" width={28} height={28} />
        Bartizan
      </div>
      <div className="card stack">
        <h1>{title}</h1>
        {children}
      </div>
      <a href="/docs">API reference</a>
    </main>
  );
}

function EmailField({ email }: { email?: string }): ReactNode {
  return (
    <TextField
      name="email"
      label="Email"
      inputMode="email"
      autoComplete="username"
      defaultValue={email}
      autoFocus={!email}
      required
    />
  );
}

function credentialsIn(values: FormValues): { email: string; password: string } {
  return { email: values.text('email'), password: values.exact('password') };
}

export function useSignOn(): Reply<'GET /api/auth/sso'> | undefined {
  return useQuery({ queryKey: ['sign-on'], queryFn: () => call('GET /api/auth/sso') }).data;
}

export function SignOnButton({ name }: { name: string }): ReactNode {
  function start(): void {
    returnTo.set(
      /^\/(sso|join)/.test(location.pathname) ? '/' : location.pathname + location.search,
    );
    location.assign('/api/auth/sso/start');
  }
  return (
    <Button look="primary" onClick={start}>
      Sign in with {name}
    </Button>
  );
}

export function SignInForm({ email }: { email?: string }): ReactNode {
  const sso = useSignOn();
  const [wantsPassword, setWantsPassword] = useState(false);
  return (
    <>
      {sso?.enabled && <SignOnButton name={sso.name} />}
      {sso?.required && !wantsPassword ? (
        <Button look="quiet" onClick={() => setWantsPassword(true)}>
          Use an emergency password
        </Button>
      ) : (
        <PasswordForm email={email} />
      )}
    </>
  );
}

function PasswordForm({ email }: { email?: string }): ReactNode {
  const [needsCode, setNeedsCode] = useState(false);
  // A password that opens several accounts has signed in to one, which waits for the user's choice.
  const [held, setHeld] = useState<Reply<'POST /api/auth/login'> | null>(null);

  async function signIn(values: FormValues): Promise<void> {
    const account_id = values.optional('account_id');
    if (held && held.user.account_id === account_id) return startSession(held);
    const body = { ...credentialsIn(values), code: values.optional('code'), account_id };
    try {
      const login = await call('POST /api/auth/login', { body });
      if (!login.accounts || account_id) return startSession(login);
      setHeld(login);
      setNeedsCode(false);
    } catch (error) {
      if (!hasCode(error, 'TOTP_REQUIRED')) throw error;
      setNeedsCode(true);
    }
  }

  return (
    <Form submit="Sign in" onSubmit={signIn}>
      <EmailField email={email} />
      <TextField
        name="password"
        label="Password"
        type="password"
        autoComplete="current-password"
        autoFocus={Boolean(email)}
        required
      />
      {held?.accounts && (
        <SelectField
          name="account_id"
          label="Team"
          defaultValue={held.user.account_id}
          choices={labelsOf(held.accounts, ({ id, name }) => [id, name])}
        />
      )}
      {needsCode && <CodeField autoFocus />}
    </Form>
  );
}

export function SignIn({ email }: { email?: string }): ReactNode {
  return (
    <Entrance title="Sign in">
      <SignInForm email={email} />
      <p className="muted">
        The first start of Bartizan printed the owner’s sign-in. No account? Ask an owner to invite
        you, or <Link to="/register">register</Link> if the operator allows it. The operator has{' '}
        <Link to="/admin">admin screens</Link>.
      </p>
    </Entrance>
  );
}

export function Register(): ReactNode {
  const navigate = useNavigate();
  const register = async (values: FormValues): Promise<void> => {
    startSession(await call('POST /api/auth/register', { body: credentialsIn(values) }));
    await navigate('/');
  };
  return (
    <Entrance title="Create a free account">
      <Form submit="Create account" onSubmit={register}>
        <EmailField />
        <NewPasswordField name="password" label="Password" />
      </Form>
      <p className="muted">
        Have an account? <Link to="/">Sign in</Link>
      </p>
    </Entrance>
  );
}
