import { z } from 'zod';
import { defineMessage, Field } from '../core/index.js';
import type { Origin } from './callers.js';
import { givenPassword, type LoginResult, SECOND_FACTOR, totpCode } from './sessions.js';

export const SsoStatus = z.object({
  enabled: z.boolean(),
  required: z.boolean().describe('Passwords, registration and invitation links are off.'),
  name: z.string().describe('What the sign-in page calls the provider.'),
});
export type SsoStatus = z.infer<typeof SsoStatus>;

export class SsoSessionInput {
  @Field(givenPassword(), {
    optional: true,
    description: 'After PASSWORD_REQUIRED: that of the member who has this email address.',
  })
  password?: string;

  @Field(totpCode(), SECOND_FACTOR)
  code?: string;
}

/** Where the browser goes next, and the secret that it keeps in a cookie until then. */
export interface SsoStep {
  location: string;
  secret: string;
  /** Whether the console is served over TLS. */
  secure: boolean;
}

const atProvider = { timeoutMs: 30_000 };

export const getSsoStatus = defineMessage<null, SsoStatus>('auth', 'sso-status', { read: true });

export const startSso = defineMessage<null, SsoStep>('auth', 'start-sso', atProvider);

/** `query` is that of the provider's redirect. */
export const verifySso = defineMessage<{ secret: string; query: string }, SsoStep>(
  'auth',
  'verify-sso',
  atProvider,
);

export const openSsoSession = defineMessage<
  Origin & { secret: string; input: SsoSessionInput },
  LoginResult
>('auth', 'open-sso-session');

/** The email address of a verified sign-in, by which guesses at its password are counted. */
export const getSsoAddress = defineMessage<{ secret: string }, string>('auth', 'sso-address', {
  read: true,
});
