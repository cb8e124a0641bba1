import { type ReactNode, useState } from 'react';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { download } from '../../api/download';
import type { Reply } from '../../api/types';
import {
  Checkbox,
  labelsOf,
  NewPasswordField,
  SelectField,
  TextArea,
  TextField,
} from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { words } from '../../ui/format';
import { Notice } from '../../ui/states';
import { CodeBlock } from '../../ui/text';
import { DeleteAccountForm } from '../settings/delete-account';

export type Account = Reply<'GET /api/admin/accounts/{id}'>;
interface Props {
  account: Account;
  onDone: () => void;
}

const TIERS = CHOICES['CreateAccountInput.tier'];
const ROLES = CHOICES['SsoGroupInput.role'];
const LIMITS = {
  ai_per_hour: 'AI an hour',
  intel_per_day: 'Intel a day',
  intel_per_minute: 'Intel a minute',
  max_keys: 'Keys',
};
const LIMIT_NAMES = Object.keys(LIMITS) as (keyof typeof LIMITS)[];

export function NewAccountForm({ onDone }: Pick<Props, 'onDone'>): ReactNode {
  function create(values: FormValues): Promise<unknown> {
    const body = {
      name: values.optional('name'),
      email: values.text('email'),
      password: values.exact('password'),
      tier: values.choice('tier', TIERS),
    };
    return write('POST /api/admin/accounts', { body });
  }
  return (
    <Form submit="Create" onSubmit={create} onDone={onDone}>
      <TextField name="name" label="Team" hint="Optional." />
      <TextField name="email" label="Owner’s email" inputMode="email" required />
      <NewPasswordField name="password" label="Owner’s password" />
      <SelectField name="tier" label="Tier" choices={TIERS} />
    </Form>
  );
}

/** Only those that were touched, so that the others go on following the tier. */
function changedLimits(values: FormValues, { limits }: Account): Record<string, number | null> {
  const touched = LIMIT_NAMES.filter(
    (name) => values.changed(`limits.${name}`, String(limits[name] ?? '')) !== undefined,
  );
  return Object.fromEntries(touched.map((name) => [name, values.number(`limits.${name}`) ?? null]));
}

export function EditAccountForm({ account, onDone }: Props): ReactNode {
  const isTenant = account.parent_id !== null;
  function save(values: FormValues): Promise<unknown> {
    const sso_groups = ROLES.flatMap((role) =>
      values.lines(role).map((group) => ({ group, role })),
    );
    const plan = !isTenant && {
      tier: values.choice('tier', TIERS),
      limits: changedLimits(values, account),
    };
    return write('PATCH /api/admin/accounts/{id}', {
      path: { id: account.id },
      body: { ...plan, sso_groups, disabled: values.checked('disabled') },
    });
  }
  const groupsOf = (wanted: string): string =>
    account.sso_groups
      .filter(({ role }) => role === wanted)
      .map(({ group }) => group)
      .join('\n');
  return (
    <Form submit="Save" onSubmit={save} onDone={onDone}>
      {!isTenant && (
        <>
          <SelectField name="tier" label="Tier" choices={TIERS} defaultValue={account.tier} />
          <div className="fields">
            {LIMIT_NAMES.map((name) => (
              <TextField
                key={name}
                name={`limits.${name}`}
                label={LIMITS[name]}
                type="number"
                defaultValue={account.limits[name] ?? ''}
                hint="Empty follows the tier."
              />
            ))}
          </div>
        </>
      )}
      {ROLES.map((role) => (
        <TextArea
          key={role}
          name={role}
          label={`Groups that sign in as ${words(role).toLowerCase()}`}
          rows={1}
          defaultValue={groupsOf(role)}
          hint="One to a line, as the sign-on provider names them."
        />
      ))}
      <Checkbox
        name="disabled"
        label="Disabled: its members, keys and alerts stop"
        defaultChecked={account.disabled}
      />
    </Form>
  );
}

export function ResetPasswordForm({ account }: Pick<Props, 'account'>): ReactNode {
  const [password, setPassword] = useState<string>();
  async function reset(values: FormValues): Promise<void> {
    const body = {
      email: values.text('email'),
      account_id: account.id,
      reset_totp: values.checked('reset_totp'),
      bypass_sso: values.checked('bypass_sso'),
    };
    setPassword((await write('POST /api/admin/password-reset', { body })).password);
  }
  if (password)
    return (
      <>
        <Notice tone="medium">Copy it now. It is shown only this once.</Notice>
        <CodeBlock text={password} what="password" />
      </>
    );
  return (
    <Form submit="Reset" look="danger" onSubmit={reset}>
      <SelectField
        name="email"
        label="Member"
        choices={labelsOf(account.users, ({ email }) => [email, email])}
        hint="They get a new password, and their sessions end."
      />
      <Checkbox name="reset_totp" label="Also remove their second factor" />
      <Checkbox name="bypass_sso" label="Let it work for a day in place of single sign-on" />
    </Form>
  );
}

export function DeleteForm({ account: { id } }: Pick<Props, 'account'>): ReactNode {
  const path = { id };
  return (
    <DeleteAccountForm
      id={id}
      asksPassword={false}
      save={() => download('GET /api/admin/accounts/{id}/export', { path }, `${id}.zip`)}
      remove={() => write('DELETE /api/admin/accounts/{id}', { path })}
    />
  );
}
