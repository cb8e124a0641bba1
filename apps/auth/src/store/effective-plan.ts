import { type EntityManager, In } from 'typeorm';
import type { AccountEntitlement, Brand, Tier } from '#contracts';
import { Account, type Branding } from './account.entity.js';

/** An account with the one whose tier applies: its parent, or itself. */
export interface AccountWithPayer {
  account: Account;
  payer: Account;
}

export async function withPayers(
  db: EntityManager,
  accounts: Account[],
): Promise<AccountWithPayer[]> {
  const ids = accounts.flatMap(({ parentId }) => parentId ?? []);
  const parents = ids.length > 0 ? await db.findBy(Account, { id: In(ids) }) : [];
  return accounts.map((account) => ({
    account,
    payer: parents.find(({ id }) => id === account.parentId) ?? account,
  }));
}

/** Below ENTERPRISE the branding stays stored but is not applied. */
export function brandInForce(
  tier: Tier,
  own: Branding | null,
  payers: Branding | null,
): Brand | null {
  if (tier !== 'ENTERPRISE') return null;
  return own ?? (payers?.applyToTenants ? payers : null);
}

export function entitlementOf({ account, payer }: AccountWithPayer): AccountEntitlement {
  const isOrphan = account.parentId !== null && payer.tier !== 'ENTERPRISE';
  return {
    tier: payer.tier,
    disabled: account.disabled || account.suspended || payer.disabled || isOrphan,
    brand: brandInForce(payer.tier, account.branding, payer.branding),
  };
}
