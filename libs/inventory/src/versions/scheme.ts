/** One ecosystem's order of versions. */
export interface VersionScheme<Parsed = unknown> {
  /** Null for what is no exact version, such as a range, a branch or a variable. */
  parse(version: string): Parsed | null;
  compare(a: Parsed, b: Parsed): number;
  /** For a branch, a version above all of its releases. What affects that affects any commit of it. */
  endOfBranch?(version: string): string | undefined;
}

export function compareValues<Value extends number | bigint | string>(a: Value, b: Value): number {
  return a < b ? -1 : Number(a > b);
}

/** Compares item by item. The shorter list gives `undefined` past its end. */
export function compareLists<Item>(
  a: readonly Item[],
  b: readonly Item[],
  compare: (a: Item | undefined, b: Item | undefined) => number,
): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const order = compare(a[at], b[at]);
    if (order !== 0) return order;
  }
  return 0;
}

/** Missing numbers count as 0, so 1.0 equals 1.0.0. */
export function compareNumbers(a: (number | bigint)[], b: (number | bigint)[]): number {
  return compareLists(a, b, (x = 0, y = 0) => compareValues(x, y));
}
