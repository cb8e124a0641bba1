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

  has(path: string): boolean {
    return (this.at(path).value ?? null) !== null;
  }

  text(path: string): string {
    const { value } = this.at(path);
    return typeof value === 'string' ? value : '';
  }

  list(path: string): Json[] {
    const { value } = this.at(path);
    return Array.isArray(value) ? value.map((item) => new Json(item)) : [];
  }

  /** Tool arguments come as a JSON string from some APIs, and as an object from others. */
  encoded(path: string): string {
    const { value } = this.at(path);
    return isRecord(value) ? JSON.stringify(value) : this.text(path);
  }
}
