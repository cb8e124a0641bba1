import { Plus, Webhook as WebhookIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useRead } from '../../api/hooks';
import { DialogButton } from '../../ui/dialog';
import { words } from '../../ui/format';
import { makerName } from '../../ui/maker';
import { Card, Page } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Clipped } from '../../ui/text';
import { Ago } from '../../ui/time';
import { SigningSecret } from './signing-secret';
import { FORMATS, WebhookForm } from './webhook-form';
import { type Webhook, WebhookStatus } from './webhook-status';

const COLUMNS: Column<Webhook>[] = [
  {
    head: 'Webhook',
    kind: 'main',
    cell: ({ id, name, origin, events }) => (
      <Lines sub={`${origin} · ${events.map(words).join(', ')}`}>
        <Link className="row-link" to={`/webhooks/${id}`}>
          {name}
        </Link>
      </Lines>
    ),
  },
  { head: 'Format', kind: 'extra', cell: ({ format }) => FORMATS[format] },
  {
    head: 'Made by',
    kind: 'extra',
    cell: ({ created_by }) => <Clipped text={makerName(created_by)} />,
  },
  { head: 'Status', cell: (webhook) => <WebhookStatus webhook={webhook} /> },
  {
    head: 'Last attempt',
    kind: 'extra',
    cell: (webhook) => <Ago time={webhook.last_attempt_at} />,
  },
];

export default function Webhooks(): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  const list = useRead('GET /api/v1/intel/webhooks');
  const create = (
    <DialogButton
      look="primary"
      icon={Plus}
      needs="POST /api/v1/intel/webhooks"
      title="New webhook"
      dialog={(close) => <WebhookForm onSecret={setSecret} onDone={close} />}
    >
      New webhook
    </DialogButton>
  );
  const empty = (
    <Empty icon={WebhookIcon} title="No webhooks yet">
      Hear at once when a threat escalates or hits what you run: as signed JSON, or in Slack or
      Teams.
    </Empty>
  );
  return (
    <Page title="Webhooks" about="Alerts, sent as the changes are stored." actions={create}>
      <Card flush>
        <Loaded query={list}>
          {({ data }) => (
            <Table label="Webhooks" rows={data.items} columns={COLUMNS} empty={empty} />
          )}
        </Loaded>
      </Card>
      {secret && <SigningSecret secret={secret} onClose={() => setSecret(null)} />}
    </Page>
  );
}
