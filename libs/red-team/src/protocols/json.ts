import { isRecord } from '#contracts';

/** A JSON value of unknown shape. What is missing or of another type reads as empty. */
export class Json {
  constructor(readonly value: unknown) {}

  static parse(text: string): Json | null {
    try {
      return new Json(JSON.parse(text));
    } catch {
      return null;
    }
  }

  /** Follows a path such as `choices.0.message`. */
  at(path: string): Json {
    let value = this.value;
    for (const key of path.split('.')) {
      const holder: unknown = value;
      const has = typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key);
      value = has ? (holder as Record<string, unknown>)[key] : undefined;
    }
    return new Json(value);
  }

  /**
   * As `at`, where `*` stands for each item of a list. What is missing is left out, and so is what
   * lies inside a value that `enters` refuses.
   */
  all(path: string, enters: (json: Json) => boolean = () => true): Json[] {
    const step = (found: Json[], key: string): Json[] =>
      found.filter(enters).flatMap((json) => (key === '*' ? json.items() : json.at(key)));
    return path
      .split('.')
      .reduce(step, [this])
      .filter(({ value }) => value !== undefined && value !== null);
  }

  items(): Json[] {
    return Array.isArray(this.value) ? this.value.map((item) => new Json(item)) : [];
  }

  /** Text as it is, and any other value as JSON. */
  toString(): string {
    return typeof this.value === 'string' ? this.value : JSON.stringify(this.value ?? null);
  }

  has(path: string): boolean {
    return (this.at(path).value ?? null) !== null;
  }

  text(path: string): string {
    const { value } = this.at(path);
    return typeof value === 'string' ? value : '';
  }

  list(path: string): Json[] {
    return this.at(path).items();
  }

  /** Tool arguments come as a JSON string from some APIs, and as an object from others. */
  encoded(path: string): string {
    const { value } = this.at(path);
    return isRecord(value) ? JSON.stringify(value) : this.text(path);
  }
}
