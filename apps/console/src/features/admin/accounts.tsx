import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import { ADMIN_TABS } from '../../navigation/navigation';
import { Badge } from '../../ui/badges';
import { DialogButton } from '../../ui/dialog';
import { SearchFilter, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import {
  type Account,
  DeleteForm,
  EditAccountForm,
  NewAccountForm,
  ResetPasswordForm,
} from './account-forms';

const nameOf = ({ id, name, users }: Account): string => name ?? users[0]?.email ?? id;

function Actions({ account }: { account: Account }): ReactNode {
  const name = nameOf(account);
  return (
    <>
      <DialogButton
        look="quiet"
        title={`Edit ${name}`}
        dialog={(close) => <EditAccountForm account={account} onDone={close} />}
      >
        Edit
      </DialogButton>
      {account.users.length > 0 && (
        <DialogButton
          look="quiet"
          title={`Reset a password in ${name}`}
          dialog={() => <ResetPasswordForm account={account} />}
        >
          Reset password
        </DialogButton>
      )}
      <DialogButton
        look="quiet"
        title={`Delete ${name}?`}
        dialog={() => <DeleteForm account={account} />}
      >
        Delete
      </DialogButton>
    </>
  );
}

const COLUMNS: Column<Account>[] = [
  {
    head: 'Account',
    kind: 'main',
    cell: (account) => (
      <Lines sub={account.id}>
        <strong>{nameOf(account)}</strong>
        {account.parent_id && <Badge title={`Of ${account.parent_id}`}>Tenant</Badge>}
        {account.disabled && <Badge tone="medium">Disabled</Badge>}
      </Lines>
    ),
  },
  { head: 'Tier', cell: ({ tier }) => words(tier) },
  { head: 'Members', kind: 'num extra', cell: ({ users }) => users.length },
  { head: 'Created', kind: 'extra', cell: ({ created_at }) => <Ago time={created_at} /> },
  { head: 'Actions', kind: 'actions', cell: (account) => <Actions account={account} /> },
];

export default function Accounts(): ReactNode {
  const [email] = useParam('email');
  const pages = usePages(
    'GET /api/admin/accounts',
    { query: { email, limit: 50 } },
    ({ accounts }) => accounts,
  );
  const create = (
    <DialogButton
      look="primary"
      icon={Plus}
      title="New account"
      dialog={(close) => <NewAccountForm onDone={close} />}
    >
      New account
    </DialogButton>
  );
  return (
    <Page title="Admin" tabs={ADMIN_TABS} actions={create}>
      <div className="row">
        <SearchFilter name="email" label="A member’s email" />
      </div>
      <Card flush>
        <Listed pages={pages} empty={<NoMatch what="account" />}>
          {(rows) => (
            <Table label="Accounts" rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />
          )}
        </Listed>
      </Card>
    </Page>
  );
}
