import { z } from 'zod';
import { defineMessage, email, Field, type FieldType, text, TIERS } from '../core/index.js';
import type { Origin, SignedIn } from './callers.js';

const MAX_PASSWORD = 256;

export function newPassword(): FieldType {
  return text({ min: 8, max: MAX_PASSWORD, verbatim: true });
}

export function givenPassword(): FieldType {
  return text({ max: MAX_PASSWORD, verbatim: true });
}

export function totpCode(): FieldType {
  return text({ max: 40 });
}

export const SECOND_FACTOR = {
  optional: true,
  description: 'With a second factor: a code of the app, or a recovery code.',
};

export class LoginInput {
  @Field(text({ max: 254 }))
  email!: string;

  @Field(givenPassword())
  password!: string;

  @Field(totpCode(), SECOND_FACTOR)
  code?: string;

  @Field(text({ max: 50 }), {
    optional: true,
    description: 'Where the password opens several accounts. Default: the one joined last.',
  })
  account_id?: string;
}

export class RegisterInput {
  @Field(email())
  email!: string;

  @Field(newPassword())
  password!: string;
}

export class ChangePasswordInput {
  @Field(givenPassword())
  current_password!: string;

  @Field(newPassword())
  new_password!: string;
}

export const LoginResult = z.object({
  token: z.string(),
  expires_in: z.int().describe('Seconds.'),
  user: z.object({
    id: z.string(),
    email: z.string(),
    tier: z.enum(TIERS),
    account_id: z.string(),
  }),
  accounts: z
    .array(z.object({ id: z.string(), name: z.string() }))
    .optional()
    .describe('Present if the password opens several accounts.'),
});
export type LoginResult = z.infer<typeof LoginResult>;

export const Done = z.object({ success: z.literal(true) });
export type Done = z.infer<typeof Done>;

export const login = defineMessage<Origin & { input: LoginInput }, LoginResult>('auth', 'login');

export const register = defineMessage<Origin & { input: RegisterInput }, LoginResult>(
  'auth',
  'register',
);

export const logout = defineMessage<SignedIn, Done>('auth', 'logout');

export const changePassword = defineMessage<SignedIn & { input: ChangePasswordInput }, Done>(
  'auth',
  'change-password',
);

/** Whether users of several accounts have this email address. */
export const isSharedAddress = defineMessage<{ email: string }, boolean>(
  'auth',
  'is-shared-address',
  { read: true },
);

export const SIGN_IN_METHODS = ['password', 'sso'] as const;
export type SignInMethod = (typeof SIGN_IN_METHODS)[number];

export const SessionList = z.object({
  sessions: z.array(
    z.object({
      id: z.string(),
      current: z.boolean(),
      method: z.enum(SIGN_IN_METHODS),
      address: z.string().nullable(),
      user_agent: z.string().nullable(),
      created_at: z.iso.datetime(),
      expires_at: z.iso.datetime(),
    }),
  ),
});
export type SessionList = z.infer<typeof SessionList>;

export const EndedSessions = Done.extend({ ended: z.int() });
export type EndedSessions = z.infer<typeof EndedSessions>;

export const listSessions = defineMessage<SignedIn, SessionList>('auth', 'list-sessions', {
  read: true,
});

/** With no id, all but the caller's own. */
export const endSessions = defineMessage<SignedIn & { id?: string }, EndedSessions>(
  'auth',
  'end-sessions',
);

export const renewSession = defineMessage<SignedIn, LoginResult>('auth', 'renew-session', {
  timeoutMs: 30_000,
});
