import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { hasCode } from '../api/error';
import { call } from '../api/request';
import type { Body } from '../api/types';
import { returnTo, startSession } from '../state/session';
import { CodeField, TextField } from '../ui/fields';
import { useParam } from '../ui/filters';
import { Form } from '../ui/form';
import type { FormValues } from '../ui/form-values';
import { Loading, Notice } from '../ui/states';
import { Entrance } from './sign-in';

/** The address carries only a code, so that no link can put its own words on this page. */
const REFUSALS = new Map([
  ['UNAVAILABLE', 'The sign-on provider cannot be reached. Try again shortly.'],
  ['FORBIDDEN', 'The provider gave no verified email address for you.'],
  ['RATE_LIMITED', 'Too many sign-ins. Try again in a minute.'],
]);
const REFUSED =
  "The provider's answer was refused. Start again, or ask the operator to see the log.";

/** Where the provider's redirect ends. */
export function SignOn(): ReactNode {
  const [refused] = useParam('refused');
  return (
    <Entrance title="Single sign-on">
      {refused ? <Notice tone="critical">{REFUSALS.get(refused) ?? REFUSED}</Notice> : <Finish />}
      <Link to="/">Back to sign-in</Link>
    </Entrance>
  );
}

function Finish(): ReactNode {
  const navigate = useNavigate();
  const [error, setError] = useState<Error | null>(null);
  const [needsCode, setNeedsCode] = useState(false);

  async function finish(body: Body<'POST /api/auth/sso/session'>): Promise<void> {
    startSession(await call('POST /api/auth/sso/session', { body }));
    await navigate(returnTo.get() ?? '/', { replace: true });
  }
  const link = (values: FormValues): Promise<void> =>
    finish({ password: values.exact('password'), code: values.optional('code') }).catch(
      (refusal: Error) => {
        if (!hasCode(refusal, 'TOTP_REQUIRED')) throw refusal;
        setNeedsCode(true);
      },
    );
  const begin = useEffectEvent(() => void finish({}).catch(setError));
  useEffect(() => begin(), []);

  if (!error) return <Loading />;
  const { message } = error;
  if (!hasCode(error, 'PASSWORD_REQUIRED')) return <Notice tone="critical">{message}</Notice>;
  return (
    <Form submit="Link and sign in" onSubmit={link}>
      <p>{message}</p>
      <TextField
        name="password"
        label="Password"
        type="password"
        autoComplete="current-password"
        required
      />
      {needsCode && <CodeField autoFocus />}
    </Form>
  );
}
