import { invalidField } from '../api/error';
import { deadlineDate, endOfLocalDay } from './deadlines';

/** What a form holds, read as the API's types. Fields are named as the API names them. */
export class FormValues {
  constructor(private readonly data: FormData) {}

  exact(name: string): string {
    const value = this.data.get(name);
    return typeof value === 'string' ? value : '';
  }

  text(name: string): string {
    return this.exact(name).trim();
  }

  optional(name: string): string | undefined {
    return this.text(name) || undefined;
  }

  number(name: string): number | undefined {
    return this.text(name) ? Number(this.text(name)) : undefined;
  }

  /** The last second of a date field's day, where the user is. */
  endOfDay(name: string): string | undefined {
    return this.optional(name) && endOfLocalDay(this.text(name));
  }

  /** As `changed`, for a date field. */
  changedDeadline(name: string, was: string | null | undefined): string | null | undefined {
    return this.changed(name, deadlineDate(was)) && this.endOfDay(name);
  }

  file(name: string): File {
    const value = this.data.get(name);
    if (value instanceof File) return value;
    throw invalidField(name, 'is required');
  }

  /** Undefined if it was not touched, so that a time of day or a former member's name survives. */
  changed(name: string, was = ''): string | null | undefined {
    return this.text(name) === was ? undefined : this.text(name) || null;
  }

  checked(name: string): boolean {
    return this.data.has(name);
  }

  lines(name: string): string[] {
    return this.parts(name, '\n');
  }

  /** Values with commas between them. */
  list(name: string): string[] {
    return this.parts(name, ',');
  }

  /** The ticked boxes of a group. */
  all(name: string): string[] {
    return this.data.getAll(name).filter((value) => typeof value === 'string');
  }

  /** The fields `name.0`, `name.1` and so on. */
  numbered(name: string): string[] {
    return [...this.data.keys()]
      .filter((key) => key.startsWith(`${name}.`))
      .map((key) => this.exact(key));
  }

  choices<T extends string>(name: string, options: readonly T[]): T[] {
    return options.filter((option) => this.all(name).includes(option));
  }

  choice<T extends string>(name: string, options: readonly T[]): T {
    const [chosen] = this.choices(name, options);
    if (!chosen) throw invalidField(name, 'is required');
    return chosen;
  }

  key<T extends string>(name: string, labels: Record<T, string>): T {
    return this.choice(name, Object.keys(labels) as T[]);
  }

  /** The API checks the shape, and names what is wrong with it. */
  json<T>(name: string): T {
    try {
      return JSON.parse(this.text(name)) as T;
    } catch (error) {
      throw invalidField(name, `is not valid JSON: ${(error as Error).message}`);
    }
  }

  looksLikeJson(name: string): boolean {
    return /^[[{]/.test(this.text(name));
  }

  /** Pasted JSON, or else one value to a line. */
  jsonOrLines<T>(name: string): T | string[] {
    return this.looksLikeJson(name) ? this.json<T>(name) : this.lines(name);
  }

  private parts(name: string, separator: string): string[] {
    return this.exact(name)
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean);
  }
}

/** For a list that the API takes as "all" when it is left out. */
export function ifAny<T>(values: T[]): T[] | undefined {
  return values.length > 0 ? values : undefined;
}
