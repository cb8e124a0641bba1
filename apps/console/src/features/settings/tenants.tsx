import { Building2, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAccount } from '../../api/account';
import { write } from '../../api/cache';
import { download } from '../../api/download';
import { usePages } from '../../api/hooks';
import { call } from '../../api/request';
import type { Body, Reply } from '../../api/types';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { useSwitchTenant } from '../../navigation/tenant-switch';
import { tenant as within } from '../../state/session';
import { Badge } from '../../ui/badges';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { Checkbox, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Page } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import { DeleteAccountForm } from './delete-account';

type Tenant = Reply<'GET /api/account/tenants/{id}'>;

/** Tenants are managed from the user's own account, also while the console is within one. */
const OWN = { outsideTenant: true };

const COLUMNS: Column<Tenant>[] = [
  {
    head: 'Tenant',
    kind: 'main',
    cell: ({ id, name, suspended }) => (
      <Lines sub={id}>
        <strong>{name}</strong>
        {suspended && <Badge tone="medium">Suspended</Badge>}
      </Lines>
    ),
  },
  { head: 'Created', kind: 'extra', cell: ({ created_at }) => <Ago time={created_at} /> },
  { head: 'Actions', kind: 'actions', cell: (tenant) => <Actions tenant={tenant} /> },
];

export default function Tenants(): ReactNode {
  const isTenantsMember = useAccount().is_tenant && !within.get();
  const pages = usePages(
    'GET /api/account/tenants',
    { query: { limit: 50 } },
    ({ tenants }) => tenants,
    OWN,
  );
  const create = (
    <DialogButton
      look="primary"
      icon={Plus}
      needs="POST /api/account/tenants"
      title="New tenant"
      dialog={(close) => <TenantForm onDone={close} />}
    >
      New tenant
    </DialogButton>
  );
  const empty = (
    <Empty
      icon={Building2}
      title={isTenantsMember ? 'A tenant cannot have tenants' : 'No tenants yet'}
    >
      A tenant is an account under another, with its own keys, members and data.
    </Empty>
  );
  return (
    <Page title="Settings" tabs={SETTINGS_TABS} actions={!isTenantsMember && create}>
      <Card flush>
        <Listed pages={pages} empty={empty}>
          {(rows) => <Table label="Tenants" rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}

function Actions({ tenant }: { tenant: Tenant }): ReactNode {
  const switchTo = useSwitchTenant();
  const { user } = useAccount();
  const { id } = tenant;
  const save = (): Promise<void> =>
    download('GET /api/account/export', {}, `${id}.zip`, { tenantId: id });
  async function remove(body: Body<'DELETE /api/account'>): Promise<void> {
    if (within.get()?.id !== id)
      return void (await write('DELETE /api/account/tenants/{id}', { path: { id }, body }, OWN));
    await call('DELETE /api/account/tenants/{id}', { path: { id }, body }, OWN);
    within.set(null);
  }
  return (
    <>
      <DialogButton
        look="quiet"
        needs="PATCH /api/account/tenants/{id}"
        title="Edit tenant"
        dialog={(close) => <TenantForm tenant={tenant} onDone={close} />}
      >
        Edit
      </DialogButton>
      <Button look="quiet" onClick={() => switchTo(tenant)}>
        Act within
      </Button>
      <DialogButton
        look="quiet"
        needs="DELETE /api/account/tenants/{id}"
        title={`Delete ${tenant.name}?`}
        dialog={() => (
          <DeleteAccountForm id={id} save={save} remove={remove} asksPassword={!user.sso} />
        )}
      >
        Delete
      </DialogButton>
    </>
  );
}

function TenantForm({ tenant, onDone }: { tenant?: Tenant; onDone: () => void }): ReactNode {
  function save(values: FormValues): Promise<unknown> {
    const name = values.text('name');
    if (!tenant) return write('POST /api/account/tenants', { body: { name } }, OWN);
    const body = { name, suspended: values.checked('suspended') };
    return write('PATCH /api/account/tenants/{id}', { path: { id: tenant.id }, body }, OWN);
  }
  return (
    <Form submit="Save" onSubmit={save} onDone={onDone}>
      <TextField
        name="name"
        label="Name"
        defaultValue={tenant?.name}
        hint={!tenant && 'It draws on your quota.'}
        required
      />
      {tenant && (
        <Checkbox
          name="suspended"
          label="Suspended: its own keys, members and alerts stop"
          defaultChecked={tenant.suspended}
        />
      )}
    </Form>
  );
}
