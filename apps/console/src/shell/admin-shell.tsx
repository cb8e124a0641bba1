import { LogOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, Outlet, useLocation } from 'react-router';
import { refreshView } from '../api/cache';
import { adminKey } from '../state/session';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Form } from '../ui/form';
import type { FormValues } from '../ui/form-values';
import { Notice } from '../ui/states';
import { Entrance } from './sign-in';

/** It needs no account and no sign-on provider, so the operator can always get in. */
export function AdminShell(): ReactNode {
  const key = useStore(adminKey);
  const { pathname, search } = useLocation();
  const [wasTried, setTried] = useState(false);

  function open(values: FormValues): Promise<void> {
    setTried(true);
    return Promise.resolve(adminKey.set(values.text('key')));
  }

  if (!key) {
    return (
      <Entrance title="Admin">
        {wasTried && <Notice tone="critical">That is not the admin key.</Notice>}
        <Form submit="Open" onSubmit={open}>
          <TextField
            name="key"
            label="Admin key"
            type="password"
            hint="BARTIZAN_ADMIN_KEY. It is kept until this tab is closed."
            required
          />
        </Form>
        <Link to="/">Back to sign-in</Link>
      </Entrance>
    );
  }
  function lock(): void {
    setTried(false);
    adminKey.set(null);
  }
  return (
    <div className="workspace">
      <header className="top-bar">
        <Link to="/" className="brand">
          Bartizan
        </Link>
        <Button look="quiet" onClick={refreshView}>
          Refresh
        </Button>
        <Button look="quiet" icon={LogOut} onClick={lock}>
          Forget the key
        </Button>
      </header>
      <main data-view={pathname + search}>
        <Outlet />
      </main>
    </div>
  );
}
