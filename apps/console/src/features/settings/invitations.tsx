import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { day, words } from '../../ui/format';
import { Card } from '../../ui/page';
import { ShownOnce } from '../../ui/shown-once';
import { Empty, Loaded } from '../../ui/states';
import { type Column, Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import { RoleField, ROLES } from './roles';

const INVITE = 'POST /api/account/invitations';
const WITHDRAW = 'DELETE /api/account/invitations/{id}';

export function InviteButton(): ReactNode {
  const [created, setCreated] = useState<Reply<typeof INVITE> | null>(null);
  async function invite(values: FormValues): Promise<void> {
    const body = { email: values.text('email'), role: values.choice('role', ROLES) };
    setCreated(await write(INVITE, { body }));
  }
  return (
    <>
      <DialogButton
        look="primary"
        icon={Plus}
        needs={INVITE}
        title="Invite a member"
        dialog={(close) => (
          <Form submit="Invite" onSubmit={invite} onDone={close}>
            <TextField name="email" label="Email" inputMode="email" required />
            <RoleField role="analyst" />
          </Form>
        )}
      >
        Invite member
      </DialogButton>
      {created && (
        <ShownOnce
          what="invitation link"
          secret={`${location.origin}/join#${created.token}`}
          onClose={() => setCreated(null)}
        >
          <p className="muted">
            Bartizan sends no email, so pass it on to {created.email}. It works once, until{' '}
            {day(created.expires_at)}.
          </p>
        </ShownOnce>
      )}
    </>
  );
}

const COLUMNS: Column<Reply<'GET /api/account/invitations'>['invitations'][number]>[] = [
  { head: 'Invited', kind: 'main', cell: ({ email }) => email },
  { head: 'Role', cell: ({ role }) => words(role) },
  { head: 'Expires', kind: 'extra', cell: ({ expires_at }) => <Ago time={expires_at} /> },
  {
    head: 'Actions',
    kind: 'actions',
    cell: ({ id }) => (
      <Button look="quiet" needs={WITHDRAW} onClick={() => write(WITHDRAW, { path: { id } })}>
        Withdraw
      </Button>
    ),
  },
];

export function Invitations(): ReactNode {
  return (
    <Card title="Open invitations" flush>
      <Loaded query={useRead('GET /api/account/invitations')}>
        {({ invitations }) => (
          <Table
            label="Invitations"
            rows={invitations}
            keyOf={({ id }) => id}
            columns={COLUMNS}
            empty={<Empty title="No invitation is open" />}
          />
        )}
      </Loaded>
    </Card>
  );
}
