import type { EntityManager } from 'typeorm';
import { type AccountCaller, ApiError, notFound } from '#contracts';
import { Account, User } from '../store/account.entity.js';
import { changeAccount } from '../store/rows.js';
import { findCredential } from './credentials.js';

/**
 * Changes the caller's account only if the caller still has the authority that the gateway saw.
 * Demotions and revocations need the same locks, so they cannot happen in between.
 */
export function authorizedTransaction<T>(
  manager: EntityManager,
  caller: AccountCaller,
  change: (db: EntityManager, account: Account) => Promise<T>,
): Promise<T> {
  // A parent's members act in its tenants too, so the parent is locked first.
  return changeAccount(manager, { accountId: caller.payerId }, async (db, payer) => {
    const where = { id: caller.accountId };
    const account =
      payer.id === where.id
        ? payer
        : await db.findOne(Account, { where, lock: { mode: 'for_no_key_update' } });
    if (!account) throw notFound('tenant');
    await db.findOne(User, { where: { id: caller.userId }, lock: { mode: 'pessimistic_read' } });
    await assertUnchanged(db, caller, account);
    return change(db, account);
  });
}

async function assertUnchanged(
  db: EntityManager,
  { sessionId, keyId, role, tier }: AccountCaller,
  account: Account,
): Promise<void> {
  const now = await findCredential(db, sessionId ? 'sessionId' : 'keyId', sessionId ?? keyId ?? '');
  if (!now || account.disabled) {
    throw new ApiError('AUTH_REQUIRED', 'The key or token has stopped working.');
  }
  if (now.role !== role || now.tier !== tier) {
    throw new ApiError('FORBIDDEN', 'Your role or tier has just changed. Nothing was stored.');
  }
}
