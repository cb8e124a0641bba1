// One decorator a field: it coerces the value, validates it and describes it in OpenAPI.
import { isEmail, ValidateBy, ValidateIf, ValidateNested } from 'class-validator';
import { type Coerce, declareField, type InputClass, isRecord, toInstance } from './input.js';
import { parseTime } from './time.js';

export interface FieldType {
  coerce: Coerce;
  /** What is wrong with a coerced value, as the end of a sentence that starts with its name. */
  problem: (value: unknown) => string | null;
  schema: Record<string, unknown>;
  nested?: boolean;
}

export interface FieldOptions {
  /** May be left out. A null counts as left out, unless the field is nullable. */
  optional?: boolean;
  /** May be left out of an input for which this holds. */
  optionalIf?: (input: Record<string, unknown>) => boolean;
  nullable?: boolean;
  description?: string;
}

interface FieldSchema {
  prototype: object;
  name: string | symbol;
  schema: Record<string, unknown>;
}

/** The gateway hands these to Swagger, which is slow to load and which no service needs. */
export const FIELD_SCHEMAS: FieldSchema[] = [];

export function Field(type: FieldType, options: FieldOptions = {}): PropertyDecorator {
  const { optional = false, optionalIf, nullable = false, description } = options;
  const problem = (value: unknown): string | null =>
    value === undefined ? 'is required' : type.problem(value);
  const isPresent = (input: Record<string, unknown>, value: unknown): boolean =>
    value !== null && (value !== undefined || !(optional || optionalIf?.(input)));
  const validator = {
    validate: (value: unknown) => problem(value) === null,
    defaultMessage: (args?: { value: unknown }) => problem(args?.value) ?? '',
  };
  const values = nullable ? orNull(type.schema) : type.schema;
  const schema = { ...values, required: !optional && !optionalIf, description };

  return (prototype, name) => {
    declareField(prototype, String(name), (value) => {
      if (value !== null) return type.coerce(value);
      return nullable ? null : undefined;
    });
    ValidateIf(isPresent)(prototype, name);
    ValidateBy({ name: 'field', validator })(prototype, name);
    if (type.nested) ValidateNested()(prototype, name);
    FIELD_SCHEMAS.push({ prototype, name, schema });
  };
}

/** OpenAPI 3.0 allows `nullable` only beside a type, so one of several choices has to carry it. */
function orNull(schema: FieldType['schema']): FieldType['schema'] {
  if (!Array.isArray(schema.oneOf)) return { ...schema, nullable: true };
  const [first, ...others] = schema.oneOf as object[];
  return { ...schema, oneOf: [{ ...first, nullable: true }, ...others] };
}

function whenString(read: (text: string) => unknown): Coerce {
  return (value) => (typeof value === 'string' ? read(value) : value);
}

interface TextRules {
  max: number;
  min?: number;
  /** Keeps spaces and NUL as sent, for passwords, code and other text that is not stored as is. */
  verbatim?: boolean;
}

export function text({ max, min = 1, verbatim = false }: TextRules): FieldType {
  return {
    coerce: whenString((value) => (verbatim ? value : value.trim().toWellFormed())),
    problem(value) {
      if (typeof value !== 'string') return 'must be a string';
      if (value.length < min) {
        return min === 1 ? 'must not be empty' : `must have at least ${min} characters`;
      }
      if (value.length > max) return `must have at most ${max} characters`;
      return !verbatim && value.includes('\0') ? 'must not contain a NUL character' : null;
    },
    schema: { type: 'string', minLength: min, maxLength: max },
  };
}

export function email(): FieldType {
  const base = text({ max: 254 });
  // Self-hosted installs use addresses such as owner@localhost.
  const isAddress = (value: unknown): boolean => isEmail(value, { require_tld: false });
  return {
    coerce: whenString((value) => value.trim().toWellFormed().toLowerCase()),
    problem: (value) =>
      base.problem(value) ?? (isAddress(value) ? null : 'must be an email address'),
    schema: { ...base.schema, format: 'email' },
  };
}

interface IntegerRules {
  min: number;
  max: number;
  /** Lowers a value over `max` instead of refusing it. */
  lower?: boolean;
}

export function integer({ min, max, lower = false }: IntegerRules): FieldType {
  return {
    coerce(sent) {
      const value = typeof sent === 'string' && /^-?\d+$/.test(sent) ? Number(sent) : sent;
      return lower && typeof value === 'number' ? Math.min(value, max) : value;
    },
    problem: (value) =>
      typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max
        ? null
        : `must be a whole number from ${min} to ${max}`,
    schema: { type: 'integer', minimum: min, ...(!lower && { maximum: max }) },
  };
}

const FLAGS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

export function flag(): FieldType {
  return {
    coerce: whenString((value) => FLAGS.get(value.toLowerCase()) ?? value),
    problem: (value) => (typeof value === 'boolean' ? null : 'must be true or false'),
    schema: { type: 'boolean' },
  };
}

/** Ignores case. The keys of `aliases` are in lower case. */
export function oneOf<T extends string>(
  values: readonly T[],
  aliases: Record<string, T> = {},
): FieldType {
  const spellings = new Map(Object.entries(aliases));
  for (const value of values) spellings.set(value.toLowerCase(), value);
  return {
    coerce: whenString((value) => spellings.get(value.trim().toLowerCase()) ?? value),
    problem: (value) =>
      values.includes(value as T) ? null : `must be one of ${values.join(', ')}`,
    schema: { type: 'string', enum: [...values] },
  };
}

export function timestamp(): FieldType {
  return {
    coerce: whenString((value) => parseTime(value) ?? value),
    problem: (value) =>
      typeof value === 'string' && parseTime(value)
        ? null
        : 'must be an ISO 8601 date or time, such as 2026-01-31T09:00:00Z',
    schema: { type: 'string', format: 'date-time' },
  };
}

/** As `timestamp`, but a bare date lasts to the end of that day in UTC. */
export function deadline(): FieldType {
  const atDayEnd = (value: string): string =>
    /^\d{4}-\d\d-\d\d$/.test(value.trim()) ? `${value.trim()}T23:59:59Z` : value;
  return { ...timestamp(), coerce: whenString((value) => parseTime(atDayEnd(value)) ?? value) };
}

/** A query string gives a list as repeated or comma-separated values; `split` accepts the latter. */
export function listOf(
  item: FieldType,
  { max, min = 0, split = false }: { max: number; min?: number; split?: boolean },
): FieldType {
  return {
    coerce(sent) {
      const value = split && typeof sent === 'string' ? sent.split(',') : sent;
      return Array.isArray(value) && value.length <= max ? value.map(item.coerce) : value;
    },
    problem(value) {
      if (!Array.isArray(value)) return 'must be a list';
      if (value.length < min || value.length > max) return `must have ${min} to ${max} items`;
      const index = value.findIndex((element) => item.problem(element) !== null);
      return index < 0 ? null : `item ${index + 1} ${item.problem(value[index])}`;
    },
    schema: item.nested
      ? { ...item.schema, isArray: true, maxItems: max }
      : { type: 'array', items: item.schema, minItems: min, maxItems: max },
    nested: item.nested,
  };
}

export function nested(type: InputClass): FieldType {
  return {
    coerce: (value) => (isRecord(value) ? toInstance(type, value) : value),
    problem: (value) => (isRecord(value) ? null : 'must be an object'),
    schema: { type },
    nested: true,
  };
}

/** An object of any shape, which the service that receives it checks. */
export function anyObject(): FieldType {
  return {
    coerce: (value) => value,
    problem: (value) => (isRecord(value) ? null : 'must be an object'),
    schema: { type: Object, additionalProperties: true },
  };
}
