import { isDeepStrictEqual } from 'node:util';
import { shorten } from '../core/index.js';
import type { AuditChange } from './audit.js';

/** The values of one entry share this much room, so that a page of entries stays small. */
const MAX_CHARACTERS = 32_000;

const MAX_ITEMS = 50;

function missingFrom(list: unknown[], items: unknown[]): unknown[] {
  const known = new Set(list.map((item) => JSON.stringify(item)));
  return items.filter((item) => !known.has(JSON.stringify(item)));
}

function fitted(value: unknown, room: number): unknown {
  const shown =
    Array.isArray(value) && value.length > MAX_ITEMS
      ? [...(value as unknown[]).slice(0, MAX_ITEMS), `and ${value.length - MAX_ITEMS} more`]
      : value;
  const text = typeof shown === 'string' ? shown : JSON.stringify(shown);
  return text.length > room ? shorten(text, room) : shown;
}

function changeOf(field: string, from: unknown, to: unknown): AuditChange {
  if (!Array.isArray(from) || !Array.isArray(to)) return { field, from, to };
  return { field, from: missingFrom(to, from), to: missingFrom(from, to) };
}

/** The fields that differ. One that is absent counts as null. */
export function changesBetween(before: object, after: object): AuditChange[] {
  const [old, now] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
  const changes = Object.keys({ ...old, ...now })
    .filter((field) => !isDeepStrictEqual(old[field] ?? null, now[field] ?? null))
    .map((field) => changeOf(field, old[field] ?? null, now[field] ?? null));
  const room = Math.floor(MAX_CHARACTERS / (2 * changes.length));
  return changes.map(({ field, from, to }) => ({
    field,
    from: fitted(from, room),
    to: fitted(to, room),
  }));
}
