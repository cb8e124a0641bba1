const LOCALE = 'en-GB';

// Feeds give bare dates as UTC midnights, which a local zone would move to the day before.
const inUtc = (form: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en-US', { ...form, timeZone: 'UTC' });

const DAY = inUtc({ dateStyle: 'medium' });
const SHORT_DAY = inUtc({ day: 'numeric', month: 'short' });
const MONTH = inUtc({ month: 'short', year: 'numeric' });
const RELATIVE = new Intl.RelativeTimeFormat(LOCALE, { numeric: 'always' });

export const day = (time: string): string => DAY.format(new Date(time));

export const shortDay = (time: string): string => SHORT_DAY.format(new Date(time));

export const month = (time: string): string => MONTH.format(new Date(time));

export const number = (value: number): string => value.toLocaleString(LOCALE);

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

/** A chance is never rounded to none or to certainty. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share > 0.999 && share < 1) return '>99.9%';
  return `${Number((share * 100).toFixed(1))}%`;
}

export function relative(time: string, now: number): string {
  const minutes = Math.trunc((new Date(time).getTime() - now) / 60_000);
  const size = Math.abs(minutes);
  if (size < 1) return 'just now';
  if (size < 60) return RELATIVE.format(minutes, 'minute');
  if (size < 24 * 60) return RELATIVE.format(Math.round(minutes / 60), 'hour');
  return size < 14 * 24 * 60 ? RELATIVE.format(Math.round(minutes / 1440), 'day') : day(time);
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 90_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return ms < 90 * 60_000 ? `${Math.round(ms / 60_000)} min` : `${Math.round(ms / 3_600_000)} h`;
}

const ACRONYMS =
  /\b(ai|api|cors|cves?|cvss|epss|html|http|iocs?|ip|json|kev|llm|mcp|md5|pii|rag|sha\d+|sse|ssrf|url)\b/g;

/** An API value as a label: `rag_poisoning` is "RAG poisoning". */
export function words(value: string): string {
  const text = value
    .toLowerCase()
    .replace(/[_.-]/g, ' ')
    .replace(ACRONYMS, (short) => short.toUpperCase().replace(/(?<=CVE|IOC)S/, 's'));
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Only these become links, as other schemes can run script or start programs. */
export function isWebUrl(url: string): boolean {
  return URL.canParse(url) && ['http:', 'https:'].includes(new URL(url).protocol);
}
