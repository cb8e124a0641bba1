// Feeds add fields and break their own schemas. These readers take what has the expected type and
// treat the rest as absent, so only a missing id or date costs a record.
import { isRecord, parseTime, shorten, storableText, utcDay } from '#contracts';
import { BadRecord } from './bad-record.js';
import { CLAIM_LIMITS, CVE_ID } from './claim.js';

export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: unknown): Fields[] {
  return listOf(value).filter(isRecord);
}

export function textOf(value: unknown, max = CLAIM_LIMITS.name): string | undefined {
  if (typeof value !== 'string') return undefined;
  return shorten(storableText(value).trim(), max) || undefined;
}

export function timeOf(value: unknown): string | undefined {
  return typeof value === 'string' ? (parseTime(value) ?? undefined) : undefined;
}

export function dayOf(value: unknown): string | undefined {
  const time = timeOf(value);
  return time && utcDay(time);
}

export function cveIdOf(value: unknown): string | undefined {
  const id = typeof value === 'string' ? value.trim().toUpperCase() : '';
  return CVE_ID.test(id) ? id : undefined;
}

export function required<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new BadRecord(`no valid ${what}`);
  return value;
}

/** Up to `max` different values, or nothing in place of an empty list. */
export function distinct(values: (string | undefined)[], max: number): string[] | undefined {
  const kept = [...new Set(values)].filter((value) => value !== undefined).slice(0, max);
  return kept.length > 0 ? kept : undefined;
}

export function addTo<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** The different texts in a list. */
export function textsOf(value: unknown, max = 100): string[] {
  const texts = listOf(value).map((item) => textOf(item));
  return distinct(texts, max) ?? [];
}

export function cveIdsOf(values: unknown[]): string[] {
  return distinct(values.map(cveIdOf), Infinity)?.sort() ?? [];
}

/** An ATT&CK id such as T1059.004, alone or at the end of a name. */
export function techniqueIdOf(value: unknown): string | undefined {
  return /(?:^|[ .])(T\d{4}(?:\.\d{3})?)$/i.exec(textOf(value) ?? '')?.[1]?.toUpperCase();
}

/** Seconds or milliseconds since 1970. */
export function epochTimeOf(value: unknown): string | undefined {
  const digits = typeof value === 'number' ? String(Math.floor(value)) : textOf(value);
  if (!digits || !/^(\d{9,10}|\d{12,13})$/.test(digits)) return undefined;
  return new Date(Number(digits) * (digits.length > 10 ? 1 : 1000)).toISOString();
}

/** The first paragraph of Markdown, without its links and citations. */
export function proseOf(value: unknown, max: number): string | undefined {
  const [paragraph] = (textOf(value, CLAIM_LIMITS.description) ?? '').split(/\n\s*\n/);
  const plain = paragraph
    ?.replace(/ ?\[\[[\w.:-]+\]\](?!\()/g, '')
    .replace(/\(Citation: [^)]*\)|<\/?(code|br ?\/?)>/gi, ' ')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\s+/g, ' ');
  return textOf(plain, max);
}
