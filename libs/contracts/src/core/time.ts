export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/i;

/**
 * Reads an ISO 8601 date or time as an ISO time in UTC, or null. A time with no zone is UTC,
 * where `Date.parse` would take the machine's zone.
 */
export function parseTime(text: string): string | null {
  const [, day, time = '00:00', zone = 'Z'] = ISO_TIME.exec(text.trim()) ?? [];
  if (!day || !isRealDay(day)) return null;
  const isUtc = !/^[+-]/.test(zone);
  const written = `${day}T${time}${isUtc ? 'Z' : zone}`;
  const parsed = new Date(written);
  const year = parsed.getUTCFullYear();
  if (!(year >= 1 && year <= 9999)) return null;
  // Formatting is slow, and feeds hold millions of times that are already in this form.
  const isCanonical = isUtc && time.length === '00:00:00.000'.length && !time.startsWith('24');
  if (isCanonical) return written;
  const isWholeSeconds = isUtc && time.length === '00:00:00'.length && !time.startsWith('24');
  return isWholeSeconds ? `${day}T${time}.000Z` : parsed.toISOString();
}

/** JavaScript rolls 30 February over into March. */
function isRealDay(day: string): boolean {
  const date = Number(day.slice(8));
  return date <= 28 || new Date(day).getUTCDate() === date;
}

export function utcDay(time: Date | number | string): string {
  return new Date(time).toISOString().slice(0, 10);
}

/**
 * A deadline for a page whose reader's zone is not known. The end of a user's own day may lie on
 * another day in UTC, so only the end of a UTC day goes without its time.
 */
export function printedDeadline(time: string): string {
  const [day = '', clock = ''] = new Date(time).toISOString().split('T');
  return /^(23:59:59|00:00:00)/.test(clock) ? day : `${day} ${clock.slice(0, 5)} UTC`;
}

export function nextUtcMidnight(now: number): number {
  return (Math.floor(now / DAY_MS) + 1) * DAY_MS;
}
