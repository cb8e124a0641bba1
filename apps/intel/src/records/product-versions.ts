// Vendors number versions freely, so only plain numbers are compared. A version that cannot be
// compared counts as affected.
import type { VersionSpan } from './claim.js';

export interface Version {
  numbers: number[];
  /** Something follows the numbers, as in 10.2.9-h1. */
  hasRest: boolean;
}

export function readVersion(text: string): Version | null {
  const [, numbers, rest] = /^v?(\d{1,15}(?:\.\d{1,15})*)([^\s,<>=]*)$/i.exec(text.trim()) ?? [];
  // A commit hash can start with digits too.
  if (!numbers || /^[\da-f]{12,}$/i.test(text.trim())) return null;
  return { numbers: numbers.split('.').map(Number), hasRest: rest !== '' };
}

/** Zero when they are equal, and null when that cannot be told. */
function compare(own: Version, other: Version): number | null {
  const shared = Math.min(own.numbers.length, other.numbers.length);
  const differing = own.numbers
    .slice(0, shared)
    .findIndex((number, at) => number !== other.numbers[at]);
  if (differing >= 0)
    return (own.numbers[differing] as number) - (other.numbers[differing] as number);
  // "7.2" may stand for the whole branch, and so for 7.2.4 too.
  const longer = [...own.numbers.slice(shared), ...other.numbers.slice(shared)];
  return own.hasRest || other.hasRest || longer.some((number) => number > 0) ? null : 0;
}

export function mayAffectAny({ from, before, through }: VersionSpan, versions: Version[]): boolean {
  const [start, end, last] = [from, before, through].map((bound) => readVersion(bound ?? ''));
  const orderOf = (own: Version, bound?: Version | null): number =>
    (bound && compare(own, bound)) ?? NaN;
  // Each of these is false for an order that cannot be told.
  return versions.some(
    (own) => !(orderOf(own, start) < 0 || orderOf(own, end) >= 0 || orderOf(own, last) > 0),
  );
}
