import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import { Button } from '../../ui/button';
import { DeleteButton } from '../../ui/delete-button';
import { DialogButton } from '../../ui/dialog';
import { SelectField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { duration, words } from '../../ui/format';
import { makerName } from '../../ui/maker';
import { Card, Page, Split } from '../../ui/page';
import { Loaded, Notice } from '../../ui/states';
import { Facts } from '../../ui/text';
import { Ago } from '../../ui/time';
import { toast } from '../../ui/toasts';
import { Attempts } from './attempts';
import { Deliveries } from './deliveries';
import { SigningSecret } from './signing-secret';
import { FORMATS, WebhookForm } from './webhook-form';
import { type Webhook, WebhookStatus } from './webhook-status';

interface Props {
  webhook: Webhook;
}

export default function WebhookPage(): ReactNode {
  const { id = '', tab } = useParams();
  const query = useRead('GET /api/v1/intel/webhooks/{id}', { path: { id } });
  const webhook = query.data?.data;
  const path = `/webhooks/${encodeURIComponent(id)}`;
  const tabs = [
    { to: path, label: 'Deliveries' },
    { to: `${path}/attempts`, label: 'Attempts' },
  ];
  return (
    <Page
      title={webhook?.name ?? 'Webhook'}
      parent={{ to: '/webhooks', label: 'Webhooks' }}
      actions={webhook && <Actions webhook={webhook} />}
      tabs={webhook && tabs}
    >
      {webhook?.disabled_reason && <Notice tone="medium">{webhook.disabled_reason}</Notice>}
      <Loaded query={query} framed>
        {({ data }) => (
          <Split side={<Settings webhook={data} />}>
            {tab === 'attempts' ? (
              <Card flush>
                <Attempts id={id} />
              </Card>
            ) : (
              <Deliveries id={id} />
            )}
          </Split>
        )}
      </Loaded>
    </Page>
  );
}

function Settings({ webhook }: Props): ReactNode {
  const { origin, format, events, filters, last_error, old_secret_expires_at } = webhook;
  const narrowed = Object.entries(filters).map(
    ([name, value]) => [words(name), [value].flat().join(', ')] as const,
  );
  return (
    <Card title="Settings" aside={<WebhookStatus webhook={webhook} />}>
      <Facts
        facts={{
          Receiver: <code>{origin}</code>,
          'Made by': makerName(webhook.created_by),
          Format: FORMATS[format],
          Events: events.map(words).join(', '),
          ...Object.fromEntries(narrowed),
          'Last error': last_error,
          'Old secret ends': old_secret_expires_at && <Ago time={old_secret_expires_at} />,
        }}
      />
    </Card>
  );
}

function Actions({ webhook }: Props): ReactNode {
  const path = { id: webhook.id };
  async function test(): Promise<void> {
    const { data } = await write('POST /api/v1/intel/webhooks/{id}/test', { path });
    if (data.succeeded)
      toast(`The receiver answered ${data.status_code} in ${duration(data.duration_ms)}.`);
    else toast(`The test failed. ${data.error}`, true);
  }
  return (
    <>
      <DeleteButton
        route="DELETE /api/v1/intel/webhooks/{id}"
        path={path}
        name={webhook.name}
        consequence="Its pending deliveries are never sent, and its history is lost."
        leaveTo="/webhooks"
      />
      <RotateButton webhook={webhook} />
      <DialogButton
        needs="PATCH /api/v1/intel/webhooks/{id}"
        title="Edit webhook"
        dialog={(close) => <WebhookForm webhook={webhook} onDone={close} />}
      >
        Edit
      </DialogButton>
      <Button
        look="primary"
        icon={Send}
        needs="POST /api/v1/intel/webhooks/{id}/test"
        onClick={test}
      >
        Send a test
      </Button>
    </>
  );
}

const OVERLAPS = {
  0: 'Not at all, as it has leaked',
  3600: 'For an hour',
  86400: 'For a day',
  604800: 'For a week',
};

function RotateButton({ webhook: { id } }: Props): ReactNode {
  const route = 'POST /api/v1/intel/webhooks/{id}/rotate';
  const [secret, setSecret] = useState<string | null>(null);
  async function rotate(values: FormValues): Promise<void> {
    const body = { overlap_seconds: values.number('overlap_seconds') };
    setSecret((await write(route, { path: { id }, body })).data.secret);
  }
  return (
    <>
      <DialogButton
        needs={route}
        title="Rotate the signing secret"
        dialog={(close) => (
          <Form submit="Rotate" onSubmit={rotate} onDone={close}>
            <SelectField
              name="overlap_seconds"
              label="The old secret signs too"
              choices={OVERLAPS}
              defaultValue={86400}
            />
          </Form>
        )}
      >
        Rotate secret
      </DialogButton>
      {secret && <SigningSecret secret={secret} onClose={() => setSecret(null)} />}
    </>
  );
}
