// The order of Maven's ComparableVersion.
import { compareLists, compareValues, type VersionScheme } from './scheme.js';

/** A hyphen, or a change between digits and letters, opens a nested list. */
type Item = bigint | string | Item[];

const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const ALIASES = new Map(Object.entries({ ga: '', final: '', release: '', cr: 'rc' }));
const BEFORE_A_NUMBER = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }));

function itemOf(token: string, next: string): Item {
  if (/^\d*$/.test(token)) return BigInt(token);
  return (/^\d/.test(next) ? BEFORE_A_NUMBER.get(token) : null) ?? ALIASES.get(token) ?? token;
}

function parseItems(version: string): Item[] {
  const root: Item[] = [];
  let list = root;
  const nest = (): void => void list.push((list = []));
  for (const match of version.matchAll(/(\d+|[^\d.-]+|(?=[.-]))([.-]?)/g)) {
    const [whole, token = '', separator] = match;
    const next = separator ? '' : version.charAt(match.index + whole.length);
    // A word that ends the version or precedes a number counts as if it followed a hyphen.
    if (/^\D/.test(token) && !separator && list.length > 0) nest();
    list.push(itemOf(token, next));
    if (separator === '-' || next) nest();
  }
  return trimmed(root);
}

const isEmpty = (item: Item): boolean => (typeof item === 'bigint' ? item === 0n : !item.length);

/** Drops zeros and empty qualifiers at the end of each list, so that 1.0-ga equals 1. */
function trimmed(items: Item[]): Item[] {
  const last = items.at(-1);
  const nested = Array.isArray(last) ? trimmed(last) : [];
  const own = Array.isArray(last) ? items.slice(0, -1) : items;
  const kept = own.slice(0, own.findLastIndex((item) => !isEmpty(item)) + 1);
  return nested.length > 0 ? [...kept, nested] : kept;
}

/** Unknown qualifiers follow the known ones, in alphabetical order. */
function qualifierKey(qualifier: string): string {
  const known = QUALIFIERS.indexOf(qualifier);
  return known < 0 ? `${QUALIFIERS.length}-${qualifier}` : String(known);
}

const kindOf = (item: Item): number => ['string', 'object', 'bigint'].indexOf(typeof item);
const emptyLike = (item?: Item): Item =>
  Array.isArray(item) ? [] : typeof item === 'string' ? '' : 0n;

function compareItems(given?: Item, other?: Item): number {
  const [a, b] = [given ?? emptyLike(other), other ?? emptyLike(given)];
  if (Array.isArray(a) && Array.isArray(b)) return compareLists(a, b, compareItems);
  if (typeof a === 'bigint' && typeof b === 'bigint') return compareValues(a, b);
  if (typeof a === 'string' && typeof b === 'string') {
    return compareValues(qualifierKey(a), qualifierKey(b));
  }
  return kindOf(a) - kindOf(b);
}

export const maven: VersionScheme<Item[]> = {
  parse(version) {
    const isExact = /^\w[\w.+-]*$/.test(version) && /\d/.test(version) && !/\+$|\.x$/.test(version);
    return isExact ? parseItems(version.toLowerCase()) : null;
  },
  compare: compareItems,
};
