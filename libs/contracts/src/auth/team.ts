import { z } from 'zod';
import {
  type AccountCaller,
  defineMessage,
  email,
  Field,
  oneOf,
  AccountPolicy,
  type Role,
  ROLES,
  text,
  TIERS,
} from '../core/index.js';
import { LimitsView } from './accounts.js';
import type { Origin, SignedIn } from './callers.js';
import { type LoginResult, newPassword } from './sessions.js';

const role = oneOf(ROLES, { 'read-only': 'read_only', readonly: 'read_only' });

export class InvitationInput {
  @Field(email())
  email!: string;

  @Field(role, { optional: true, description: 'Default analyst.' })
  role: Role = 'analyst';
}

export class InvitationTokenInput {
  @Field(text({ max: 200 }))
  token!: string;
}

export class AcceptInvitationInput extends InvitationTokenInput {
  @Field(newPassword())
  password!: string;
}

export class MemberInput {
  @Field(role)
  role!: Role;
}

export const Member = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  created_at: z.iso.datetime(),
  sso: z.boolean().describe('Signs in through the provider.'),
  totp: z.boolean().describe('Has a second factor.'),
});
export type Member = z.infer<typeof Member>;

export const MemberList = z.object({ members: z.array(Member), total: z.int() });
export type MemberList = z.infer<typeof MemberList>;

export const RemovedMember = Member.extend({
  revoked_keys: z.int().describe('The keys that this member made or rotated, which stop working.'),
  seen_service_keys: z
    .array(z.string())
    .describe('The prefixes of the service keys that they were shown. Those go on working.'),
  paused_webhooks: z
    .int()
    .nullable()
    .describe('The webhooks that they made or gave a URL. Null if they could not be counted now.'),
});
export type RemovedMember = z.infer<typeof RemovedMember>;

/** Who made something. To a tenant, a member of its parent is `provider`, with no email. */
export const Maker = z.object({
  id: z.string(),
  email: z.string().nullable(),
  removed: z.boolean(),
  service_key: z.string().optional().describe('The label, if a service key made it.'),
});
export type Maker = z.infer<typeof Maker>;

export function makerName({ id, email, service_key }: Maker): string {
  return email ?? (service_key ? `${service_key} (service key)` : id);
}

export const Invitation = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  expires_at: z.iso.datetime(),
});
export type Invitation = z.infer<typeof Invitation>;

export const CreatedInvitation = Invitation.extend({
  token: z.string().describe('Shown once. Pass it to the person, for /api/auth/accept-invitation.'),
});
export type CreatedInvitation = z.infer<typeof CreatedInvitation>;

export const InvitationPreview = Invitation.omit({ id: true }).extend({
  team: z.string(),
  invited_by: z.string().nullable().describe("An email address. Null for a tenant's provider."),
});
export type InvitationPreview = z.infer<typeof InvitationPreview>;

export const InvitationList = z.object({ invitations: z.array(Invitation), total: z.int() });
export type InvitationList = z.infer<typeof InvitationList>;

export const OwnAccount = z.object({
  id: z.string(),
  name: z.string().nullable(),
  is_tenant: z.boolean(),
  tier: z.enum(TIERS),
  limits: LimitsView,
  user: Member,
  policy: AccountPolicy,
  totp_setup_required: z.boolean().describe('Until then, only the routes about you work.'),
  brand_name: z.string().nullable().describe('The name on feeds and reports, if it has one.'),
});
export type OwnAccount = z.infer<typeof OwnAccount>;

type Reader = { caller: AccountCaller };
type ById = SignedIn & { id: string };

const read = { read: true };

export const getOwnAccount = defineMessage<Reader, OwnAccount>('auth', 'own-account', read);

export const listMembers = defineMessage<Reader, MemberList>('auth', 'list-members', read);

/** `who` is an id or an email address. Null where the caller has no such colleague. */
export const findColleague = defineMessage<Reader & { who: string }, Member | null>(
  'auth',
  'find-colleague',
  read,
);

export const changeMember = defineMessage<ById & { input: MemberInput }, Member>(
  'auth',
  'change-member',
);

export const removeMember = defineMessage<ById, Omit<RemovedMember, 'paused_webhooks'>>(
  'auth',
  'remove-member',
);
/** By user id, as the caller may know them. */
export const describeMakers = defineMessage<Reader & { ids: string[] }, Record<string, Maker>>(
  'auth',
  'describe-makers',
  read,
);
/** Those of the users that have been removed. */
export const removedAmong = defineMessage<{ ids: string[] }, string[]>(
  'auth',
  'removed-among',
  read,
);

export const invite = defineMessage<SignedIn & { input: InvitationInput }, CreatedInvitation>(
  'auth',
  'invite',
);

export const listInvitations = defineMessage<Reader, InvitationList>(
  'auth',
  'list-invitations',
  read,
);

export const withdrawInvitation = defineMessage<ById, Invitation>('auth', 'withdraw-invitation');

export const acceptInvitation = defineMessage<
  Origin & { input: AcceptInvitationInput },
  LoginResult
>('auth', 'accept-invitation');

export const previewInvitation = defineMessage<InvitationTokenInput, InvitationPreview>(
  'auth',
  'preview-invitation',
  read,
);
