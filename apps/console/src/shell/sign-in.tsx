import type { ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { call } from '../api/request';
import { startSession } from '../state/session';
import { NewPasswordField, TextField } from '../ui/fields';
import { Form } from '../ui/form';
import type { FormValues } from '../ui/form-values';
import { useTitle } from '../ui/page';
import { Notice } from '../ui/states';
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

export function SignInForm({ email }: { email?: string }): ReactNode {
  const signIn = async (values: FormValues): Promise<void> =>
    startSession(await call('POST /api/auth/login', { body: credentialsIn(values) }));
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
    </Form>
  );
}

export function SignIn({ email }: { email?: string }): ReactNode {
  return (
    <Entrance title="Sign in">
      <SignInForm email={email} />
      <p className="muted">
        The first start of Bartizan printed the owner’s sign-in. No account? Ask an owner to invite
        you, or <Link to="/register">register</Link> if the operator allows it.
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

/** The token is in the address's fragment, which browsers send to no server or proxy. */
export function Join(): ReactNode {
  const navigate = useNavigate();
  const token = useLocation().hash.slice(1);
  const join = async (values: FormValues): Promise<void> => {
    const body = { token: token || values.text('token'), password: values.exact('password') };
    startSession(await call('POST /api/auth/accept-invitation', { body }));
    await navigate('/', { replace: true });
  };
  return (
    <Entrance title="Join your team">
      <Notice>You will sign in with the email address that was invited.</Notice>
      <Form submit="Accept invitation" onSubmit={join}>
        {!token && <TextField name="token" label="Invitation token" required />}
        <NewPasswordField name="password" label="Choose a password" />
      </Form>
    </Entrance>
  );
}
