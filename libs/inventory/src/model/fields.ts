// Readers of parsed JSON, YAML and TOML. A value of the wrong type counts as absent.

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: unknown): Fields[] {
  return listOf(value).filter(isFields);
}

/** Without what Postgres cannot store: NUL and half of a surrogate pair. */
export function textOf(value: unknown, max = 500): string | undefined {
  if (typeof value !== 'string') return undefined;
  return value.slice(0, max).replaceAll('\0', '').toWellFormed().trim() || undefined;
}

export function textsOf(value: unknown, max?: number): string[] {
  return [...new Set(listOf(value).flatMap((item) => textOf(item, max) ?? []))];
}

/** The keys of all of the objects. */
export function keysOf(...values: unknown[]): string[] {
  return values.flatMap((value) => Object.keys(fieldsOf(value)));
}

export function entriesOf(...values: unknown[]): [string, unknown][] {
  return values.flatMap((value) => Object.entries(fieldsOf(value)));
}

export function groupBy<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
