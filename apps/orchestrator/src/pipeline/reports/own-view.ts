// An account's reports start from what it runs now, and add the last run's view of the world.
import {
  type AccountCaller,
  ApiError,
  callerHasTier,
  describeCves,
  type Estate,
  getEstate,
  type RequestOf,
} from '#contracts';
import type { Bus } from '#platform';
import { mapControls } from '../compliance/map-controls.js';
import type { Intelligence } from '../store/published.js';

/** Of those that the run has not analysed. */
const MAX_FROM_ASSETS = 50;
const MAX_WATCHED = 25;

/** A report is still served while a service is down. */
function unlessUnavailable<T>(work: Promise<T>): Promise<T | null> {
  return work.catch((error: unknown) => {
    if (error instanceof ApiError && error.code === 'UNAVAILABLE') return null;
    throw error;
  });
}

/** Null while posture does not answer. */
export async function ownView(
  bus: Bus,
  caller: AccountCaller,
  world: Intelligence,
  { withRisks, unscanned }: Pick<RequestOf<typeof getEstate>, 'withRisks' | 'unscanned'>,
): Promise<{ estate: Estate; intelligence: Intelligence } | null> {
  const known = new Map(world.cves.map((cve) => [cve.id, cve]));
  const estate = await unlessUnavailable(
    bus.send(getEstate, {
      caller,
      among: [...known.keys()],
      unscanned,
      withRisks: withRisks && callerHasTier(caller, 'PRO'),
    }),
  );
  if (!estate) return null;
  const ids = [
    ...estate.inAssets.slice(0, MAX_FROM_ASSETS),
    ...estate.watched.filter((id) => !known.has(id)).slice(0, MAX_WATCHED),
  ];
  // Intel leaves out what this caller may not see yet.
  const described =
    ids.length === 0
      ? {}
      : estate.isPartial
        ? null
        : await unlessUnavailable(bus.send(describeCves, { caller, ids }));
  const [techniques, groups] = [{ ...world.techniques }, { ...world.groups }];
  for (const [id, own] of Object.entries(described ?? {})) {
    known.set(id, own.cve);
    [techniques[id], groups[id]] = [own.techniques, own.groups];
  }
  for (const id of estate.closed) known.delete(id);
  const cves = [...new Set([...estate.inAssets, ...estate.watched, ...known.keys()])].flatMap(
    (id) => known.get(id) ?? [],
  );
  // The totals stay, as they describe the world and not the account.
  const intelligence = {
    ...world,
    cves,
    groups,
    techniques: Object.fromEntries(cves.map(({ id }) => [id, techniques[id] ?? []])),
    controls: mapControls(cves),
  };
  return { estate: { ...estate, isPartial: estate.isPartial || described === null }, intelligence };
}
