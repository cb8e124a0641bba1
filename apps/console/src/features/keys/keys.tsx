import { KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Badge } from '../../ui/badges';
import { DeleteButton } from '../../ui/delete-button';
import { ConfirmButton, DialogButton } from '../../ui/dialog';
import { ToggleFilter, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { makerName } from '../../ui/maker';
import { Card, Page } from '../../ui/page';
import { ShownOnce } from '../../ui/shown-once';
import { Empty, Loaded } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Clipped, CodeBlock } from '../../ui/text';
import { Ago } from '../../ui/time';
import { KeyForm } from './key-form';
import { Usage } from './usage';

type Key = Reply<'GET /api/developer/keys'>['keys'][number];

const COLUMNS: Column<Key>[] = [
  {
    head: 'Key',
    kind: 'main',
    cell: ({ label, key_prefix, scopes, active, revoked_at, role }) => (
      <Lines sub={`${key_prefix}… · ${scopes?.join(', ') ?? 'All scopes'}`}>
        <strong>{label}</strong>
        {role && <Badge>Service: {words(role)}</Badge>}
        {!active && <Badge>{revoked_at ? 'Revoked' : 'Expired'}</Badge>}
      </Lines>
    ),
  },
  { head: 'Made by', kind: 'extra', cell: (key) => <Clipped text={makerName(key.created_by)} /> },
  { head: 'Created', kind: 'extra', cell: (key) => <Ago time={key.created_at} /> },
  { head: 'Last used', kind: 'extra', cell: (key) => <Ago time={key.last_used_at} /> },
  { head: 'Expires', kind: 'extra', cell: (key) => <Ago time={key.expires_at} /> },
];

function titleOf({ keys, active_in_account, max_keys }: Reply<'GET /api/developer/keys'>): string {
  const own = keys.filter((key) => key.active).length;
  const share = own < active_in_account ? `, ${own} of them yours` : '';
  return `${active_in_account} of ${max_keys} keys active${share}`;
}

export default function Keys(): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  const [all] = useParam('revoked');
  const list = useRead('GET /api/developer/keys', { query: { include_revoked: Boolean(all) } });
  const actions: Column<Key> = {
    head: 'Actions',
    kind: 'actions',
    cell: (key) => key.active && <Actions apiKey={key} onIssued={setSecret} />,
  };
  const create = (
    <DialogButton
      look="primary"
      icon={Plus}
      needs="POST /api/developer/keys"
      title="New API key"
      dialog={(close) => <KeyForm onIssued={setSecret} onDone={close} />}
    >
      New key
    </DialogButton>
  );

  return (
    <Page
      title="API keys"
      about={
        <>
          For programs that call the <a href="/docs">API</a>.
        </>
      }
      actions={create}
    >
      <Card
        title={list.data ? titleOf(list.data) : 'Keys'}
        aside={<ToggleFilter name="revoked" label="With revoked" />}
        flush
      >
        <Loaded query={list}>
          {({ keys }) => (
            <Table
              label="API keys"
              rows={keys}
              keyOf={({ id }) => id}
              columns={[...COLUMNS, actions]}
              empty={<Empty icon={KeyRound} title="You have no active keys" />}
            />
          )}
        </Loaded>
      </Card>
      <Usage />
      {secret && (
        <ShownOnce what="API key" secret={secret} onClose={() => setSecret(null)}>
          <p className="muted">Try it:</p>
          <CodeBlock
            what="command"
            text={`curl -H "X-API-Key: ${secret}" ${location.origin}/api/v1/auth/me`}
          />
        </ShownOnce>
      )}
    </Page>
  );
}

function Actions({
  apiKey,
  onIssued,
}: {
  apiKey: Key;
  onIssued: (key: string) => void;
}): ReactNode {
  const path = { id: apiKey.id };
  const rotate = async (): Promise<void> =>
    onIssued((await write('POST /api/developer/keys/{id}/rotate', { path })).key);
  return (
    <>
      <ConfirmButton
        look="quiet"
        needs="POST /api/developer/keys/{id}/rotate"
        title={`Rotate ${apiKey.label}?`}
        consequence="The key stops working at once, and you get a new one with the same maker, label, scopes and expiry."
        onConfirm={rotate}
      >
        Rotate
      </ConfirmButton>
      <DeleteButton
        route="DELETE /api/developer/keys/{id}"
        path={path}
        verb="Revoke"
        name={apiKey.label}
        consequence="Whatever uses this key is refused from now on."
      />
    </>
  );
}
