import type { ReactNode } from 'react';
import { useAccount } from '../../api/account';
import { write } from '../../api/cache';
import { useAllowed, useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { Checkbox, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { toast } from '../../ui/toasts';

const SET = 'PUT /api/account/branding';
const REMOVE = 'DELETE /api/account/branding';

export default function Branding(): ReactNode {
  return (
    <Page title="Settings" tabs={SETTINGS_TABS}>
      <Card title="White label">
        <Loaded query={useRead('GET /api/account/branding')}>
          {({ branding }) => <BrandingForm key={String(branding === null)} branding={branding} />}
        </Loaded>
      </Card>
    </Page>
  );
}

async function save(values: FormValues): Promise<void> {
  const body = {
    name: values.text('name'),
    website: values.optional('website'),
    contact: values.optional('contact'),
    apply_to_tenants: values.checked('apply_to_tenants'),
  };
  await write(SET, { body });
  toast('The branding is saved.');
}

function BrandingForm({ branding }: Reply<typeof SET>): ReactNode {
  const { is_tenant } = useAccount();
  const disabled = !useAllowed(SET);
  const remove = branding && (
    <Button needs={REMOVE} onClick={() => write(REMOVE)}>
      Remove
    </Button>
  );
  return (
    <Form submit="Save" needs={SET} onSubmit={save} actions={remove}>
      <p className="muted">
        Your name goes on JSON feeds, STIX, TAXII, reports and this console. Sources keep their
        credit.
      </p>
      <div className="fields">
        <TextField
          name="name"
          label="Name"
          defaultValue={branding?.name}
          disabled={disabled}
          required
        />
        <TextField
          name="website"
          label="Website"
          placeholder="https://"
          defaultValue={branding?.website ?? ''}
          disabled={disabled}
        />
        <TextField
          name="contact"
          label="Contact"
          defaultValue={branding?.contact ?? ''}
          disabled={disabled}
        />
      </div>
      {!is_tenant && (
        <Checkbox
          name="apply_to_tenants"
          label="Also for tenants that have no branding of their own"
          defaultChecked={branding?.apply_to_tenants}
          disabled={disabled}
        />
      )}
    </Form>
  );
}
