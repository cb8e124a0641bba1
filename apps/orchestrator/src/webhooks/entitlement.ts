import { chunksOf, describeAccounts, meetsTier } from '#contracts';
import type { Bus } from '#platform';

const ACCOUNTS_PER_CALL = 500;

/** Those of the accounts that may be sent events now. Never cached: a downgrade acts at once. */
export async function entitledAmong(bus: Bus, accountIds: string[]): Promise<Set<string>> {
  const distinct = [...new Set(accountIds)];
  const entitled = new Set<string>();
  for (const ids of chunksOf(distinct, ACCOUNTS_PER_CALL)) {
    const standings = await bus.send(describeAccounts, { ids });
    for (const [id, { tier, disabled }] of Object.entries(standings)) {
      if (!disabled && meetsTier(tier, 'ENTERPRISE')) entitled.add(id);
    }
  }
  return entitled;
}
