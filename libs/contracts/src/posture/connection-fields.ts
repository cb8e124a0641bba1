// The types of a connection's fields.
import { anyObject, type FieldType, isDeeperThan, isRecord, text, webUrl } from '../core/index.js';

/**
 * What `{{name}}` may stand for in a body template. `messages` is a JSON list of `{role, content}`
 * and takes the place of the quotes round it, if any. The others are text, encoded for the body.
 */
const TEMPLATE_PLACEHOLDERS = [
  'prompt',
  'system',
  'messages',
  'model',
  'api_key',
  'conversation_id',
];

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,100}$/;
const HEADER_VALUE = /^[\x20-\x7e]*$/;
const MAX_HEADERS = 20;
export const MAX_HEADER_LENGTH = 8000;
const MAX_TEMPLATE_LENGTH = 20_000;
const MAX_BODY_DEPTH = 10;

/** These steer the connection itself. A `host` could reach a site that the owner has not proved. */
const RESERVED_HEADER =
  /^(?:host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer|proxy-.*)$/i;

function matching(base: FieldType, isValid: (value: string) => boolean, rule: string): FieldType {
  return {
    ...base,
    problem: (value) => base.problem(value) ?? (isValid(value as string) ? null : rule),
  };
}

export function headerName(): FieldType {
  const isSettable = (name: string): boolean =>
    HEADER_NAME.test(name) && !RESERVED_HEADER.test(name);
  return matching(text({ max: 100 }), isSettable, 'must be the name of a header that can be set');
}

export function headerValue(max: number, min = 1): FieldType {
  const isPrintable = (value: string): boolean => HEADER_VALUE.test(value);
  return matching(text({ max, min }), isPrintable, 'must be printable ASCII on one line');
}

export function headerMap(): FieldType {
  const [name, value] = [headerName(), headerValue(MAX_HEADER_LENGTH, 0)];
  const entryProblem = ([key, sent]: [string, unknown], index: number): string | null => {
    if (name.problem(key)) return `entry ${index + 1} ${name.problem(key)}`;
    return value.problem(sent) && `entry ${key} ${value.problem(sent)}`;
  };
  return {
    coerce: (sent) =>
      isRecord(sent)
        ? Object.fromEntries(Object.entries(sent).map(([key, v]) => [key.toLowerCase(), v]))
        : sent,
    problem(sent) {
      if (!isRecord(sent)) return 'must be an object of header names and values';
      const entries = Object.entries(sent);
      if (entries.length > MAX_HEADERS) return `must have at most ${MAX_HEADERS} entries`;
      return entries.map(entryProblem).find(Boolean) ?? null;
    },
    schema: { type: 'object', additionalProperties: { type: 'string' } },
  };
}

function placeholderProblem(template: string): string | null {
  const names = [...template.matchAll(/\{\{(\w{1,40})\}\}/g)].map(([, name]) => name ?? '');
  const unknown = names.find((name) => !TEMPLATE_PLACEHOLDERS.includes(name));
  if (unknown) return `has {{${unknown}}}, which is none of ${TEMPLATE_PLACEHOLDERS.join(', ')}`;
  const carriesPrompt = names.includes('prompt') || names.includes('messages');
  return carriesPrompt ? null : 'must contain {{prompt}} or {{messages}}';
}

/** Text, or JSON that is kept as text. Placeholders are stored with no spaces inside the braces. */
export function bodyTemplate(): FieldType {
  const base = text({ max: MAX_TEMPLATE_LENGTH });
  return {
    coerce(sent) {
      const template = typeof sent === 'object' ? JSON.stringify(sent) : sent;
      if (typeof template !== 'string') return template;
      return base.coerce(template.replace(/\{\{ {0,4}(\w{1,40}) {0,4}\}\}/g, '{{$1}}'));
    },
    problem: (value) => base.problem(value) ?? placeholderProblem(value as string),
    schema: { type: 'string', maxLength: MAX_TEMPLATE_LENGTH },
  };
}

/** `$.choices[0].text` and `choices.0.text` are both stored as the latter. */
export function dottedPath(path: string): string {
  return path.replace(/\[(\d+|\*)\]/g, '.$1').replace(/^\$?\./, '');
}

export function isDottedPath(path: string): boolean {
  return path.split('.').every((key) => /^[^[\]]+$/.test(key));
}

export function replyPath(): FieldType {
  const base = matching(text({ max: 200 }), isDottedPath, 'must be a path such as choices[0].text');
  return {
    ...base,
    coerce: (sent) => base.coerce(typeof sent === 'string' ? dottedPath(sent) : sent),
  };
}

/** A number or a flag is kept as its text. */
export function scalarText(): FieldType {
  const base = text({ max: 200 });
  const isScalar = (sent: unknown): boolean => ['number', 'boolean'].includes(typeof sent);
  return { ...base, coerce: (sent) => base.coerce(isScalar(sent) ? String(sent) : sent) };
}

export function bodyFields(): FieldType {
  const base = anyObject();
  const sizeProblem = (value: unknown): string | null =>
    isDeeperThan(value, MAX_BODY_DEPTH) || JSON.stringify(value).length > MAX_TEMPLATE_LENGTH
      ? `must be at most ${MAX_TEMPLATE_LENGTH} characters of JSON, ${MAX_BODY_DEPTH} levels deep`
      : null;
  return { ...base, problem: (value) => base.problem(value) ?? sizeProblem(value) };
}

export function pathOrUrl(): FieldType {
  const isAddress = (value: string): boolean =>
    /^\/(?!\/)[^\s\\]*$/.test(value) || webUrl().problem(value) === null;
  return matching(text({ max: 2000 }), isAddress, 'must be a path such as /login, or a URL');
}

export function temperature(): FieldType {
  return {
    coerce: (value) => value,
    problem: (value) =>
      typeof value === 'number' && value >= 0 && value <= 2 ? null : 'must be a number from 0 to 2',
    schema: { type: 'number', minimum: 0, maximum: 2 },
  };
}
