import type { EntityManager } from 'typeorm';
import { ApiError, type Caller, callerHasTier, notFound } from '#contracts';
import { queryRows } from '#platform';
import { matchAdvisories } from '../advisories/match.js';
import type { Claim } from '../claims/claim.js';
import {
  productKey,
  productQuery,
  productTag,
  vendorKey,
  vendorQuery,
  vendorTag,
} from '../search/words.js';
import type { ThreatFilter } from '../threats/threat-filter.js';
import { mayAffect } from './product-versions.js';
import { StoredWatchlist, type WatchEntry } from './watchlist.entity.js';

export const ALL_WATCHLISTS = 'all';

/** The entries of one of the caller's watchlists, or of all of them. */
export async function watchedBy(
  db: EntityManager,
  caller: Caller,
  id: string,
): Promise<WatchEntry[]> {
  if (!callerHasTier(caller, 'PRO'))
    throw new ApiError('TIER_REQUIRED', 'Watchlists need the PRO tier.');
  if (caller.kind !== 'account') throw notFound('watchlist');
  const { accountId } = caller;
  const lists = await db.findBy(
    StoredWatchlist,
    id === ALL_WATCHLISTS ? { accountId } : { accountId, id },
  );
  if (lists.length === 0) throw notFound('watchlist');
  return lists.flatMap(({ entries }) => entries);
}

/** Narrows a filter to the threats that any of the entries has, or may have. */
export async function onlyWatched(
  db: EntityManager,
  filter: ThreatFilter,
  entries: WatchEntry[],
): Promise<void> {
  const products = entries.filter((entry) => !entry.package);
  const anyVersion = products.filter(({ version }) => !version).map(textQuery);
  const ids = [
    ...(await packageCves(db, entries)),
    ...(await versionedCves(
      db,
      products.filter(({ version }) => version),
    )),
  ];
  const byName =
    anyVersion.length > 0 ? `search @@ ${filter.value(anyVersion.join(' | '))}::tsquery` : 'false';
  filter.where(`${byName} OR id = ANY(${filter.value([...new Set(ids)])})`);
}

/** The indexes of the entries whose name no source uses. */
export async function unmatched(db: EntityManager, entries: WatchEntry[]): Promise<number[]> {
  const packages = await matchAdvisories(db, entries.map(componentOf));
  const products = await queryRows<{ found: boolean }>(
    db,
    `SELECT query IS NOT NULL AND (SELECT count(*) FROM intel.threats WHERE search @@ query::tsquery) > 0 AS found
     FROM unnest($1::text[]) WITH ORDINALITY AS given(query, place) ORDER BY place`,
    [entries.map((entry) => (entry.package ? null : textQuery(entry)))],
  );
  return entries.flatMap((_, index) =>
    products[index]?.found || packages[index]?.known ? [] : index,
  );
}

function textQuery({ vendor, product }: WatchEntry): string {
  const terms = [vendor && vendorQuery(vendor), product && productQuery(product)];
  return `(${terms.filter(Boolean).join(' & ')})`;
}

function componentOf(entry: WatchEntry): {
  ecosystem: string;
  name: string;
  version: string | null;
} {
  return {
    ecosystem: entry.ecosystem ?? '',
    name: entry.package ?? '',
    version: entry.version ?? null,
  };
}

export async function packageCves(db: EntityManager, entries: WatchEntry[]): Promise<string[]> {
  const components = entries.filter((entry) => entry.package).map(componentOf);
  if (components.length === 0) return [];
  return (await matchAdvisories(db, components)).flatMap(({ possibleCves }) => possibleCves);
}

interface Candidate {
  id: string;
  /** Counts from 1. */
  place: string;
  versions: Claim['versions'] | null;
}

async function versionedCves(db: EntityManager, entries: WatchEntry[]): Promise<string[]> {
  if (entries.length === 0) return [];
  const candidates = await queryRows<Candidate>(
    db,
    `SELECT id, place, versions FROM unnest($1::text[]) WITH ORDINALITY AS given(query, place), LATERAL (
       SELECT id, versions FROM intel.threats WHERE search @@ query::tsquery OFFSET 0) found`,
    [entries.map(textQuery)],
  );
  return candidates
    .filter(({ place, versions }) =>
      mayHaveVersion(entries[Number(place) - 1] as WatchEntry, versions),
    )
    .map(({ id }) => id);
}

function mayHaveVersion(entry: WatchEntry, versions: Candidate['versions']): boolean {
  const { vendor, product = '', version = '' } = entry;
  const stated = (versions ?? []).filter(
    (one) =>
      one.product.startsWith(productKey(product)) && (!vendor || one.vendor === vendorKey(vendor)),
  );
  // Only the product's own ranges can clear it, and not those of one that starts with its name.
  const isDecided = stated.some((one) => one.product === productKey(product));
  return !isDecided || stated.some(({ spans }) => spans.some((span) => mayAffect(span, version)));
}

/** The products and versions that a threat affects, as `intel.threats` indexes them. */
export interface Reach {
  tags: string[];
  versions: Claim['versions'];
}

/** The rule of `onlyWatched` for vendors and products, for a threat that is at hand. */
export function reachTest(entries: WatchEntry[]): (reach: Reach) => boolean {
  const tests = entries
    .filter((entry) => !entry.package)
    .map((entry) => {
      const vendor = entry.vendor && vendorTag(entry.vendor);
      const product = entry.product && productTag(entry.product);
      return ({ tags, versions }: Reach): boolean =>
        (!vendor || tags.includes(vendor)) &&
        (!product || tags.some((tag) => tag.startsWith(product))) &&
        (!entry.version || mayHaveVersion(entry, versions));
    });
  return (reach) => tests.some((test) => test(reach));
}
