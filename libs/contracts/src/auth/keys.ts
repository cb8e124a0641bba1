import { z } from 'zod';
import {
  defineMessage,
  Field,
  flag,
  listOf,
  oneOf,
  type Scope,
  SCOPES,
  text,
  TIERS,
  timestamp,
} from '../core/index.js';
import type { SignedIn } from './callers.js';
import { Maker } from './team.js';

/** What only owners may do takes a login token, so no key has a use for that role. */
const SERVICE_ROLES = ['analyst', 'read_only'] as const;
export type ServiceRole = (typeof SERVICE_ROLES)[number];

export class CreateKeyInput {
  @Field(text({ max: 100 }))
  label!: string;

  @Field(timestamp(), { optional: true, description: 'The key stops working at this time.' })
  expires_at?: string;

  @Field(listOf(oneOf(SCOPES), { min: 1, max: SCOPES.length }), {
    optional: true,
    description: 'The key works for these only. Default: all but `audit:read`.',
  })
  scopes?: Scope[];

  @Field(flag(), {
    optional: true,
    description: 'For owners: the key belongs to the account, and outlives its maker.',
  })
  service?: boolean;

  @Field(oneOf(SERVICE_ROLES), {
    optional: true,
    description: 'Of a service key. Default analyst.',
  })
  role?: ServiceRole;
}

export class KeysQuery {
  @Field(flag(), { optional: true, description: 'Also list revoked and expired keys.' })
  include_revoked: boolean = false;
}

const narrowing = {
  expires_at: z.iso.datetime().nullable(),
  scopes: z.array(z.enum(SCOPES)).nullable().describe('Null is all but `audit:read`.'),
  service: z.boolean(),
  role: z.enum(SERVICE_ROLES).nullable().describe('Of a service key.'),
};

export const CreatedKey = z.object({
  success: z.literal(true),
  id: z.string(),
  key: z.string(),
  prefix: z.string(),
  label: z.string(),
  tier: z.enum(TIERS),
  ...narrowing,
  warning: z.string(),
});
export type CreatedKey = z.infer<typeof CreatedKey>;

export const KeyView = z.object({
  id: z.string(),
  key_prefix: z.string(),
  label: z.string(),
  active: z.boolean(),
  ...narrowing,
  created_by: Maker.describe('Unless it is a service key, it acts as this member.'),
  created_at: z.iso.datetime(),
  last_used_at: z.iso.datetime().nullable().describe('To the minute.'),
  revoked_at: z.iso.datetime().nullable(),
});
export type KeyView = z.infer<typeof KeyView>;

export const KeyList = z.object({
  keys: z.array(KeyView),
  count: z.int(),
  active_in_account: z.int().describe('With those of other members, which only owners can list.'),
  max_keys: z.int(),
});
export type KeyList = z.infer<typeof KeyList>;

export const RevokedKey = KeyView.extend({ success: z.literal(true) });
export type RevokedKey = z.infer<typeof RevokedKey>;

/** `id` is a key's id or its prefix. */
export type KeyRequest = SignedIn & { id: string };

export const createKey = defineMessage<SignedIn & { input: CreateKeyInput }, CreatedKey>(
  'auth',
  'create-key',
);

export const listKeys = defineMessage<SignedIn & { query: KeysQuery }, KeyList>(
  'auth',
  'list-keys',
  { read: true },
);

export const revokeKey = defineMessage<KeyRequest, RevokedKey>('auth', 'revoke-key');

export const rotateKey = defineMessage<KeyRequest, CreatedKey>('auth', 'rotate-key');
