import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense } from 'react';
import { AccountContext } from '../api/account';
import { ACCOUNT_KEY } from '../api/cache';
import { call } from '../api/request';
import { RecoveryCodes } from '../features/settings/recovery-codes';
import { signOut } from '../session/lifecycle';
import { type Session, session, tenant } from '../state/session';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Failure, Loading } from '../ui/states';
import { Shell } from './shell';
import { Entrance, SignIn, SignInForm } from './sign-in';

const TotpSetup = lazy(() => import('../features/settings/totp-setup'));

/** Signed out, every address shows the sign-in, and afterwards the view that it names. */
export function SignedIn(): ReactNode {
  const current = useStore(session);
  const within = useStore(tenant);
  if (!current) return <SignIn />;
  return (
    <WithAccount key={`${current.email} ${current.accountId} ${within?.id}`} current={current} />
  );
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
        {account.data.totp_setup_required ? <FactorRequired /> : <Shell />}
        <RecoveryCodes />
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

function FactorRequired(): ReactNode {
  return (
    <Entrance title="Set up a second factor">
      <p className="muted">Your team requires one. You need an authenticator app.</p>
      <Suspense fallback={<Loading />}>
        <TotpSetup />
      </Suspense>
      <Button look="quiet" onClick={signOut}>
        Sign out
      </Button>
    </Entrance>
  );
}
