import { distance } from 'fastest-levenshtein';
import type { EntityManager } from 'typeorm';
import type { NameSuggestion } from '#contracts';
import { inAdaptiveBatches, mapInSlices, queryRows } from '#platform';
import { vendorForms } from '../../records/vendor-forms.js';
import { productQuery, vendorKey, vendorQuery } from '../../records/words.js';
import type { WatchEntry } from '../../store/entities/watchlist.entity.js';
import { matchAdvisories } from '../advisories/match.js';
import type { Vendors } from '../vendors/vendors.service.js';
import type { WatchedName } from './watched-name.js';
import { componentOf, type WatchlistMatcher } from './watchlist-matcher.js';

const NAMES_PER_QUERY = 64;
const MAX_SUGGESTED_ENTRIES = 25;
const NAMES_SUGGESTED = 3;
/** The part of a name that may differ. */
const MAX_DIFFERENCE = 0.4;

type Names = NameSuggestion['names'];

/** The indexes of the entries whose name no source uses. */
export async function unmatchedIn(
  db: EntityManager,
  entries: WatchEntry[],
  watch: WatchlistMatcher,
): Promise<number[]> {
  const known = new Set<WatchedName | undefined>();
  // A count, because for EXISTS the planner would read the table until it meets one.
  const sql = `
    SELECT (SELECT count(*) FROM intel.threats WHERE search @@ query::tsquery) > 0 AS found
    FROM unnest($1::text[]) WITH ORDINALITY AS given(query, place) ORDER BY place`;
  for await (const names of inAdaptiveBatches(watch.names, NAMES_PER_QUERY)) {
    const rows = await queryRows<{ found: boolean }>(db, sql, [names.map(({ query }) => query)]);
    for (const [at, { found }] of rows.entries()) if (found) known.add(names[at]);
  }
  const packages = entries.filter((entry) => entry.package);
  const matches = await matchAdvisories(
    db,
    packages.map((entry) => ({ ...componentOf(entry), version: null })),
  );
  const knownPackages = new Set(packages.filter((_, at) => matches[at]?.known));
  return entries.flatMap((entry, at) =>
    (entry.package ? knownPackages.has(entry) : known.has(watch.nameOf(entry))) ? [] : at,
  );
}

/** The nearest names that the sources do use, for the first of those entries. */
export async function suggestionsFor(
  db: EntityManager,
  unmatched: [index: number, entry: WatchEntry][],
  watch: WatchlistMatcher,
  vendors: Vendors,
): Promise<NameSuggestion[]> {
  const suggestions: NameSuggestion[] = [];
  const products = unmatched.filter(([, entry]) => !entry.package);
  for (const [index, entry] of products.slice(0, MAX_SUGGESTED_ENTRIES)) {
    const names = await nearestNames(db, entry, watch.nameOf(entry) as WatchedName, vendors);
    if (names.length > 0) suggestions.push({ index, names });
  }
  return suggestions;
}

async function nearestNames(
  db: EntityManager,
  entry: WatchEntry,
  name: WatchedName,
  vendors: Vendors,
): Promise<Names> {
  const product = vendorKey(entry.product ?? '');
  const among = async (query: string): Promise<Names> => {
    const named = (await productsFound(db, query)).map(
      (one) => [vendorKey(one.product ?? ''), one] as const,
    );
    return nearest(product, named);
  };
  const ofVendor = name.vendors?.length ? await among(vendorQuery(name.vendors)) : [];
  // The product may be listed under another vendor, as after a takeover.
  const elsewhere =
    ofVendor.length === 0 && product ? await among(productQuery(name.products)) : ofVendor;
  if (elsewhere.length > 0 || !entry.vendor || name.vendors?.length) return elsewhere;
  const spellings = await nearest(vendorForms(entry.vendor).at(-1) ?? '', vendors.forms);
  return [...new Set(spellings.map(([vendor]) => vendor))].map((vendor) => ({ vendor }));
}

function productsFound(db: EntityManager, query: string): Promise<Names> {
  const sql = `
    SELECT coalesce(min(vendor), '') AS vendor, min(product) AS product
    FROM (SELECT vendor, product FROM intel.threats WHERE search @@ $1::tsquery OFFSET 0) found
    WHERE product IS NOT NULL GROUP BY lower(vendor), lower(product) ORDER BY count(*) DESC LIMIT 2000`;
  return queryRows(db, sql, [query]);
}

async function nearest<Name>(
  wanted: string,
  named: Iterable<readonly [key: string, Name]>,
): Promise<Name[]> {
  const near: [difference: number, Name][] = [];
  await mapInSlices(named, ([key, name]) => {
    const isPart =
      Math.min(key.length, wanted.length) >= 4 &&
      (key.startsWith(wanted) || wanted.startsWith(key));
    const difference = distance(wanted, key) / Math.max(key.length, wanted.length);
    if (isPart || difference <= MAX_DIFFERENCE) near.push([difference, name]);
  });
  return near
    .sort(([a], [b]) => a - b)
    .slice(0, NAMES_SUGGESTED)
    .map(([, name]) => name);
}
