import { chunksOf, describeAccounts, meetsTier, type Tier } from '#contracts';
import type { Bus } from '#platform';

const ACCOUNTS_PER_CALL = 500;

/** Those of the accounts that are enabled and have the tier. Never cached: a downgrade acts at once. */
export async function entitledAmong(
  bus: Bus,
  needed: Tier,
  accountIds: string[],
): Promise<Set<string>> {
  const distinct = [...new Set(accountIds)];
  const entitled = new Set<string>();
  for (const ids of chunksOf(distinct, ACCOUNTS_PER_CALL)) {
    const entitlements = await bus.send(describeAccounts, { ids });
    for (const [id, { tier, disabled }] of Object.entries(entitlements)) {
      if (!disabled && meetsTier(tier, needed)) entitled.add(id);
    }
  }
  return entitled;
}

export async function isEntitled(bus: Bus, needed: Tier, accountId: string): Promise<boolean> {
  return (await entitledAmong(bus, needed, [accountId])).has(accountId);
}
