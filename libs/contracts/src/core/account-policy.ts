import { z } from 'zod';

/** What an account's owners require of its members. */
export const AccountPolicy = z.object({
  require_totp: z.boolean().describe('Of members who sign in with a password.'),
  require_acceptance_reason: z.boolean(),
  max_acceptance_days: z.int().nullable().describe('Null is no limit.'),
  require_acceptance_approval: z.boolean().describe('By a second person.'),
});
export type AccountPolicy = z.infer<typeof AccountPolicy>;

export const NEW_ACCOUNT_POLICY: AccountPolicy = {
  require_totp: false,
  require_acceptance_reason: true,
  max_acceptance_days: 366,
  require_acceptance_approval: false,
};
