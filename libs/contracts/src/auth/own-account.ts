import { defineMessage, Field, flag, integer, type AccountPolicy, text } from '../core/index.js';
import type { SignedIn } from './callers.js';
import type { Done } from './sessions.js';

const optional = { optional: true };

export class AccountNameInput {
  @Field(text({ max: 100 }))
  name!: string;
}

/** What is left out stays as it is. */
export class PolicyInput {
  @Field(flag(), optional)
  require_totp?: boolean;

  @Field(flag(), optional)
  require_acceptance_reason?: boolean;

  @Field(integer({ min: 1, max: 3650 }), { optional: true, nullable: true })
  max_acceptance_days?: number | null;

  @Field(flag(), optional)
  require_acceptance_approval?: boolean;
}

export const renameAccount = defineMessage<SignedIn & { input: AccountNameInput }, Done>(
  'auth',
  'rename-account',
);

export const changePolicy = defineMessage<SignedIn & { input: PolicyInput }, AccountPolicy>(
  'auth',
  'change-policy',
);
