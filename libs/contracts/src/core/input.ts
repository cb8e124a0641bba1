import { type ValidationError, validateSync } from 'class-validator';
import { type FieldError, invalidField, invalidFields } from './errors.js';

export type InputClass<T extends object = object> = new () => T;

/** Turns a value as it was sent into the field's type, or returns it for validation to refuse. */
export type Coerce = (value: unknown) => unknown;

const FIELDS = Symbol('fields');
const MAX_REPORTED_ERRORS = 20;

/** Most reads have no query, and class-validator searches the rules of every class on each call. */
const VALID_WHEN_EMPTY = new Set<InputClass>();

function fieldsOf(prototype: object): Map<string, Coerce> {
  const fields = Reflect.getMetadata(FIELDS, prototype) as Map<string, Coerce> | undefined;
  return fields ?? new Map<string, Coerce>();
}

export function declareField(prototype: object, name: string, coerce: Coerce): void {
  Reflect.defineMetadata(FIELDS, new Map(fieldsOf(prototype)).set(name, coerce), prototype);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

export function fieldNames(type: InputClass): string[] {
  return [...fieldsOf(type.prototype as object).keys()];
}

/** Copies the declared fields only, so unknown ones are ignored without being walked. */
export function toInstance<T extends object>(type: InputClass<T>, raw: Record<string, unknown>): T {
  const input = new type();
  for (const [name, coerce] of fieldsOf(type.prototype as object)) {
    const value = Object.hasOwn(raw, name) ? coerce(raw[name]) : undefined;
    if (value !== undefined) Reflect.set(input, name, value);
  }
  return input;
}

/** Reads a request body or query as `type`, or throws a VALIDATION_ERROR that names the fields. */
export function readInput<T extends object>(type: InputClass<T>, raw: unknown): T {
  if (!isRecord(raw)) throw invalidField('body', 'must be a JSON object');
  const input = toInstance(type, raw);
  const isEmpty = Object.keys(raw).length === 0;
  if (isEmpty && VALID_WHEN_EMPTY.has(type)) return input;
  const errors = validateSync(input, { stopAtFirstError: true, forbidUnknownValues: false });
  if (errors.length > 0) throw invalidFields(flatten(errors, '').slice(0, MAX_REPORTED_ERRORS));
  if (isEmpty) VALID_WHEN_EMPTY.add(type);
  return input;
}

function flatten(errors: ValidationError[], path: string): FieldError[] {
  return errors.flatMap((error) => {
    const field = path + error.property;
    const own = Object.values(error.constraints ?? {}).map((message) => ({ field, message }));
    return own.length > 0 ? own : flatten(error.children ?? [], `${field}.`);
  });
}
