import { z } from 'zod';
import {
  type Brand,
  defineMessage,
  email,
  Field,
  flag,
  integer,
  listOf,
  nested,
  oneOf,
  PageQuery,
  type Role,
  ROLES,
  text,
  type Tier,
  TIERS,
} from '../core/index.js';
import type { Origin } from './callers.js';
import { newPassword, RegisterInput } from './sessions.js';

export class CreateAccountInput extends RegisterInput {
  @Field(oneOf(TIERS), { optional: true, description: 'Default FREE.' })
  tier: Tier = 'FREE';

  @Field(text({ max: 100 }), { optional: true, description: 'Of the team.' })
  name?: string;
}

const quota = integer({ min: 0, max: 1_000_000_000 });
const override = { optional: true, nullable: true, description: "Null restores the tier's own." };

export class LimitsInput {
  @Field(quota, override)
  ai_per_hour?: number | null;

  @Field(quota, override)
  intel_per_day?: number | null;

  @Field(quota, override)
  intel_per_minute?: number | null;

  @Field(integer({ min: 0, max: 1000 }), override)
  max_keys?: number | null;
}

export class SsoGroupInput {
  @Field(text({ max: 500 }), { description: 'Exactly as the provider names it.' })
  group!: string;

  @Field(oneOf(ROLES))
  role!: Role;
}

export class UpdateAccountInput {
  @Field(oneOf(TIERS), { optional: true })
  tier?: Tier;

  @Field(nested(LimitsInput), {
    optional: true,
    nullable: true,
    description: "Changes the limits named. Null restores all of the tier's own.",
  })
  limits?: LimitsInput | null;

  @Field(flag(), { optional: true })
  disabled?: boolean;

  @Field(listOf(nested(SsoGroupInput), { max: 100 }), {
    optional: true,
    description: "Replaces the provider's groups whose people sign in to this account.",
  })
  sso_groups?: SsoGroupInput[];
}

export class ResetPasswordInput {
  @Field(email())
  email!: string;

  @Field(newPassword(), { optional: true, description: 'Generated when left out.' })
  password?: string;

  @Field(text({ max: 50 }), {
    optional: true,
    description: 'Needed if the address is in several accounts.',
  })
  account_id?: string;

  @Field(flag(), { optional: true, description: "Also removes the user's second factor." })
  reset_totp?: boolean;

  @Field(flag(), {
    optional: true,
    description:
      'The password works for a day, where single sign-on is required or the user has it.',
  })
  bypass_sso?: boolean;
}

export class AccountsQuery extends PageQuery {
  @Field(text({ max: 254 }), { optional: true, description: 'Only the accounts of this address.' })
  email?: string;
}

export const LimitsView = z
  .object({
    ai_per_hour: z.int().nullable(),
    intel_per_day: z.int().nullable(),
    intel_per_minute: z.int().nullable(),
    max_keys: z.int(),
  })
  .describe('Null is unlimited.');

export const AccountView = z.object({
  id: z.string(),
  parent_id: z.string().nullable(),
  name: z.string().nullable(),
  tier: z.enum(TIERS),
  limits: LimitsView,
  disabled: z.boolean(),
  sso_groups: z.array(z.object({ group: z.string(), role: z.enum(ROLES) })),
  created_at: z.iso.datetime(),
  users: z.array(z.object({ id: z.string(), email: z.string(), role: z.enum(ROLES) })),
});
export type AccountView = z.infer<typeof AccountView>;

export const AccountList = z.object({
  accounts: z.array(AccountView),
  next_cursor: z.string().nullable(),
});
export type AccountList = z.infer<typeof AccountList>;

export const PasswordReset = z.object({
  success: z.literal(true),
  password: z.string().optional().describe('Present when it was generated.'),
});
export type PasswordReset = z.infer<typeof PasswordReset>;

export const createAccount = defineMessage<Origin & { input: CreateAccountInput }, AccountView>(
  'auth',
  'create-account',
);

export const updateAccount = defineMessage<
  Origin & { id: string; input: UpdateAccountInput },
  AccountView
>('auth', 'update-account');

export const getAccount = defineMessage<{ id: string }, AccountView>('auth', 'get-account', {
  read: true,
});

export const listAccounts = defineMessage<AccountsQuery, AccountList>('auth', 'list-accounts', {
  read: true,
});

export const resetPassword = defineMessage<Origin & { input: ResetPasswordInput }, PasswordReset>(
  'auth',
  'reset-password',
);

/** An account's current tier and state, for background work that has no caller. */
export interface AccountEntitlement {
  /** A tenant's is its parent's. */
  tier: Tier;
  /** Also where its parent is disabled, has suspended it or is no longer ENTERPRISE. */
  disabled: boolean;
  brand: Brand | null;
}

/** By account id. An id that names no account is left out. */
export const describeAccounts = defineMessage<
  { ids: string[] },
  Record<string, AccountEntitlement>
>('auth', 'describe-accounts', { read: true });

export interface FirstOwner {
  email: string;
  password: string;
  key: string;
}

/** Answers null unless the store has no account. No route sends it. */
export const createFirstOwner = defineMessage<null, FirstOwner | null>('auth', 'first-owner', {
  // On a slow machine it queues behind the other start-up queries on the embedded database.
  timeoutMs: 120_000,
});
