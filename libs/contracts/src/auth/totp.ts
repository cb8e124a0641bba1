import { z } from 'zod';
import { defineMessage, Field } from '../core/index.js';
import type { SignedIn } from './callers.js';
import { type Done, givenPassword, totpCode } from './sessions.js';

export class TotpSetupInput {
  @Field(givenPassword())
  password!: string;
}

export class TotpCodeInput {
  @Field(totpCode())
  code!: string;
}

export class TotpProofInput extends TotpSetupInput {
  @Field(totpCode(), { description: 'A code of the app, or a recovery code.' })
  code!: string;
}

export const TotpStatus = z.object({
  enabled: z.boolean(),
  required: z.boolean(),
  recovery_codes_left: z.int(),
});
export type TotpStatus = z.infer<typeof TotpStatus>;

export const TotpSetup = z.object({
  secret: z.string().describe('In base 32. It is shown only here.'),
  uri: z.string().describe('An otpauth:// URI, for a QR code.'),
});
export type TotpSetup = z.infer<typeof TotpSetup>;

export const RecoveryCodes = z.object({
  recovery_codes: z.array(z.string()).describe('Each works once. They are shown only here.'),
});
export type RecoveryCodes = z.infer<typeof RecoveryCodes>;

type With<Input> = SignedIn & { input: Input };

export const getTotp = defineMessage<SignedIn, TotpStatus>('auth', 'get-totp', { read: true });

export const setUpTotp = defineMessage<With<TotpSetupInput>, TotpSetup>('auth', 'set-up-totp');

export const confirmTotp = defineMessage<With<TotpCodeInput>, RecoveryCodes>(
  'auth',
  'confirm-totp',
);

export const renewRecoveryCodes = defineMessage<With<TotpProofInput>, RecoveryCodes>(
  'auth',
  'renew-recovery-codes',
);

export const disableTotp = defineMessage<With<TotpProofInput>, Done>('auth', 'disable-totp');

/** `id` is a member's. */
export const resetTotp = defineMessage<SignedIn & { id: string }, Done>('auth', 'reset-totp');
