import { type FieldType, text } from '../core/index.js';

export const MAX_TAG_LENGTH = 64;

/** Tags ignore case. Commas and semicolons separate them in queries and tables. */
export function customTag(): FieldType {
  const base = text({ max: MAX_TAG_LENGTH });
  return {
    ...base,
    coerce: (value) => base.coerce(typeof value === 'string' ? value.toLowerCase() : value),
    problem: (value) =>
      base.problem(value) ??
      (/[,;\p{Cc}]/u.test(value as string) ? 'must have no comma, semicolon or line break' : null),
  };
}
