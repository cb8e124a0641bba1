import { type FieldType, text } from './fields.js';

const MAX_URL_LENGTH = 2000;

function isWebUrl(value: string): boolean {
  // The URL parser would drop line breaks, turn backslashes and mend the number of slashes, and so
  // find another host than a reader of the text does.
  return /^https?:\/\/(?!\/)[^\s\\\p{Cc}]+$/iu.test(value) && URL.canParse(value);
}

export function webUrl(): FieldType {
  const base = text({ max: MAX_URL_LENGTH });
  return {
    coerce: base.coerce,
    problem: (value) =>
      base.problem(value) ??
      (isWebUrl(value as string) ? null : 'must be a URL that starts with http:// or https://'),
    schema: { ...base.schema, format: 'uri' },
  };
}
