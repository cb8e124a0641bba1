import type { ReactNode } from 'react';
import { useAccount } from '../../api/account';
import { write } from '../../api/cache';
import { useAllowed, useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { Badge } from '../../ui/badges';
import { DeleteButton } from '../../ui/delete-button';
import { ConfirmButton, DialogButton } from '../../ui/dialog';
import { Form } from '../../ui/form';
import { words } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import { toast } from '../../ui/toasts';
import { Invitations, InviteButton } from './invitations';
import { RoleField, ROLES } from './roles';

type Member = Reply<'GET /api/account/members'>['members'][number];

export default function Members(): ReactNode {
  const { user } = useAccount();
  const list = useRead('GET /api/account/members');
  const mayInvite = useAllowed('GET /api/account/invitations');
  return (
    <Page title="Settings" tabs={SETTINGS_TABS} actions={<InviteButton />}>
      <Card title="Members" flush>
        <Loaded query={list}>
          {({ members }) => (
            <Table
              label="Members"
              rows={members}
              keyOf={({ id }) => id}
              empty={<Empty title="This tenant has no members of its own" />}
              columns={[
                {
                  head: 'Member',
                  kind: 'main',
                  cell: ({ id, email, sso, totp }) => (
                    <Lines>
                      <span>{email}</span>
                      {id === user.id && <Badge>You</Badge>}
                      {sso && <Badge>Single sign-on</Badge>}
                      {totp && <Badge tone="good">Second factor</Badge>}
                    </Lines>
                  ),
                },
                { head: 'Role', cell: ({ role }) => words(role) },
                {
                  head: 'Joined',
                  kind: 'extra',
                  cell: (member) => <Ago time={member.created_at} />,
                },
                { head: 'Actions', kind: 'actions', cell: (member) => <Actions member={member} /> },
              ]}
            />
          )}
        </Loaded>
      </Card>
      {mayInvite && <Invitations />}
    </Page>
  );
}

function Actions({ member }: { member: Member }): ReactNode {
  const path = { id: member.id };
  return (
    <>
      <DialogButton
        look="quiet"
        needs="PATCH /api/account/members/{id}"
        title={`Role of ${member.email}`}
        dialog={(close) => (
          <Form
            submit="Save"
            onDone={close}
            onSubmit={(values) =>
              write('PATCH /api/account/members/{id}', {
                path,
                body: { role: values.choice('role', ROLES) },
              })
            }
          >
            <RoleField role={member.role} />
          </Form>
        )}
      >
        Change role
      </DialogButton>
      {member.totp && (
        <ConfirmButton
          look="quiet"
          needs="POST /api/account/members/{id}/reset-totp"
          title={`Reset the second factor of ${member.email}?`}
          consequence="Their sessions end, and their password alone signs them in. Make sure that it is they who ask."
          onConfirm={() => write('POST /api/account/members/{id}/reset-totp', { path })}
        >
          Reset factor
        </ConfirmButton>
      )}
      <DeleteButton
        route="DELETE /api/account/members/{id}"
        path={path}
        verb="Remove"
        name={member.email}
        consequence="Their sessions end, their own keys are revoked, and the webhooks that they set up are paused. Service keys go on working."
        onDeleted={({ revoked_keys, paused_webhooks, seen_service_keys: seen }) =>
          toast(
            `Keys revoked: ${revoked_keys}. Webhooks paused: ${paused_webhooks ?? 'not known yet'}.${seen.length > 0 ? ` Rotate the service keys that they saw: ${seen.join(', ')}.` : ''}`,
            paused_webhooks !== 0 || seen.length > 0,
          )
        }
      />
    </>
  );
}
