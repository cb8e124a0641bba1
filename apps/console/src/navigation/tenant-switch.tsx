import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useAccount } from '../api/account';
import { useAllowed, useRead } from '../api/hooks';
import { tenant } from '../state/session';
import { useStore } from '../state/store';
import { labelsOf, Options } from '../ui/fields';

type Tenant = { id: string; name: string };

/** It goes to the overview, since the item that was open belongs to the account that is left. */
export function useSwitchTenant(): (to: Tenant | null) => Promise<void> {
  const navigate = useNavigate();
  return async (to) => {
    await navigate('/');
    tenant.set(to && { id: to.id, name: to.name });
  };
}

const MORE = 'more';

export function TenantSwitch(): ReactNode {
  const current = useStore(tenant);
  const { is_tenant } = useAccount();
  const enabled = useAllowed('GET /api/account/tenants') && (!is_tenant || Boolean(current));
  const { data } = useRead(
    'GET /api/account/tenants',
    { query: { limit: 100 } },
    { enabled, outsideTenant: true },
  );
  const switchTo = useSwitchTenant();
  const navigate = useNavigate();
  const known = [...(current ? [current] : []), ...(data?.tenants ?? [])];
  if (known.length === 0) return null;

  return (
    <select
      aria-label="Act for"
      data-tone={current ? 'high' : undefined}
      value={current?.id ?? ''}
      onChange={({ target: { value } }) =>
        void (value === MORE
          ? navigate('/settings/tenants')
          : switchTo(known.find(({ id }) => id === value) ?? null))
      }
    >
      <option value="">Your account</option>
      <Options choices={labelsOf(known, ({ id, name }) => [id, `Tenant: ${name}`])} />
      {data?.next_cursor && <option value={MORE}>More tenants…</option>}
    </select>
  );
}
