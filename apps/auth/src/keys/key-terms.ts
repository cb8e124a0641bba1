import { type AccountCaller, ApiError, type CreateKeyInput, invalidField } from '#contracts';
import type { KeyTerms } from '../credentials/issue-key.js';

/** The key that the input asks for, if the caller may have it. */
export function keyTermsOf(input: CreateKeyInput, caller: AccountCaller): KeyTerms {
  const expiresAt = input.expires_at ? new Date(input.expires_at) : null;
  if (expiresAt && expiresAt.getTime() <= Date.now()) {
    throw invalidField('expires_at', 'must be in the future');
  }
  if (input.role && !input.service) throw invalidField('role', 'goes only with `service: true`');
  if (caller.role !== 'owner' && (input.service || input.scopes?.includes('audit:read'))) {
    throw new ApiError(
      'FORBIDDEN',
      'Only an owner can make a service key, or one with audit:read.',
    );
  }
  return {
    accountId: caller.accountId,
    createdBy: caller.userId,
    label: input.label,
    scopes: input.scopes ? [...new Set(input.scopes)] : null,
    expiresAt,
    serviceRole: input.service ? (input.role ?? 'analyst') : null,
  };
}
