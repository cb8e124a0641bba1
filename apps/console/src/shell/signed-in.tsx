import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { AccountContext } from '../api/account';
import { ACCOUNT_KEY } from '../api/cache';
import { call } from '../api/request';
import { signOut } from '../session/lifecycle';
import { type Session, session, tenant } from '../state/session';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Failure, Loading } from '../ui/states';
import { Shell } from './shell';
import { Entrance, SignIn, SignInForm } from './sign-in';

/** Signed out, every address shows the sign-in, and afterwards the view that it names. */
export function SignedIn(): ReactNode {
  const current = useStore(session);
  const within = useStore(tenant);
  if (!current) return <SignIn />;
  return <WithAccount key={`${current.email} ${within?.id}`} current={current} />;
}

function WithAccount({ current }: { current: Session }): ReactNode {
  // This route is outside the quotas, so it can be asked whenever the user comes back.
  const account = useQuery({
    queryKey: ACCOUNT_KEY,
    queryFn: () => call('GET /api/account'),
    refetchOnWindowFocus: true,
  });

  if (account.data) {
    return (
      <AccountContext value={account.data}>
        <Shell />
        {!current.token && <SignInAgain email={current.email} />}
      </AccountContext>
    );
  }
  if (!current.token) return <SignIn email={current.email} />;
  if (!account.error) return <Loading />;
  return (
    <Entrance title="Your account did not load">
      <Failure error={account.error} retry={account.refetch} />
      {tenant.get() && <Button onClick={() => tenant.set(null)}>Leave the tenant</Button>}
      <Button onClick={signOut}>Sign out</Button>
    </Entrance>
  );
}

/** Over the view and not in its place, so that nothing that was typed is lost. */
function SignInAgain({ email }: { email: string }): ReactNode {
  return (
    <Dialog title="Your session has ended">
      <p className="muted">Sign in again to go on where you were.</p>
      <SignInForm email={email} />
      <Button look="quiet" onClick={signOut}>
        Sign out
      </Button>
    </Dialog>
  );
}
