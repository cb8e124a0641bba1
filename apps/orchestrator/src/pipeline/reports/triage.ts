// Triage counts at once, so it is applied to the last run's results as they are read.
import { ApiError, closedInAssets, closedThreats } from '#contracts';
import type { Bus } from '#platform';
import { allAssets } from '../phases/assets.js';
import { addAsset, type AccountPosture, type Intelligence, noAssets } from '../store/published.js';

export interface Findings {
  intelligence: Intelligence;
  estate: AccountPosture;
}

/**
 * A report is still served while a service is down. It then includes closed items, and hides none.
 */
function unlessUnavailable<T>(work: Promise<T>): Promise<T | null> {
  return work.catch((error: unknown) => {
    if (error instanceof ApiError && error.code === 'UNAVAILABLE') return null;
    throw error;
  });
}

export async function afterTriage(
  bus: Bus,
  accountId: string,
  { intelligence, estate }: Findings,
): Promise<Findings & { isPartial: boolean }> {
  const ids = intelligence.cves.map(({ id }) => id);
  const [closed, current] = await Promise.all([
    unlessUnavailable(bus.send(closedThreats, { accountId, ids })),
    unlessUnavailable(estateNow(bus, accountId, estate)),
  ]);
  return {
    intelligence: without(intelligence, new Set(closed)),
    estate: current ?? estate,
    isPartial: !closed || !current,
  };
}

async function estateNow(
  bus: Bus,
  accountId: string,
  stored: AccountPosture,
): Promise<AccountPosture> {
  const closed = await bus.send(closedInAssets, { accountId });
  if (!closed) return stored;
  const assets = noAssets();
  for await (const asset of allAssets(bus, accountId)) addAsset(assets, asset);
  return { ...stored, ...assets, inAssets: stored.inAssets.filter((id) => !closed.includes(id)) };
}

/** The totals stay, as they describe the world and not the account. */
function without(intelligence: Intelligence, closed: Set<string>): Intelligence {
  if (closed.size === 0) return intelligence;
  const isOpen = (id: string): boolean => !closed.has(id);
  const { cves, techniques, controls } = intelligence;
  return {
    ...intelligence,
    cves: cves.filter(({ id }) => isOpen(id)),
    techniques: Object.fromEntries(Object.entries(techniques).filter(([id]) => isOpen(id))),
    controls: controls
      .map((control) => ({ ...control, cves: control.cves.filter(isOpen) }))
      .filter((control) => control.cves.length > 0),
  };
}
