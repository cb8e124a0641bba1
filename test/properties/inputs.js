// Makes input from an OpenAPI schema: mostly valid, so that it gets past validation, with bad parts.
import fc from 'fast-check';
import { resolved } from '#testing/product/routes.js';

/** None is a URL or a name that could be dialled. Those come only from the test's own mock. */
const HOSTILE_TEXTS = [
  ...['', ' ', '\0', 'a\0b', '\r\nx-injected: 1', '\ud800', '\u202e\ufeff', '𝒳'.repeat(40)],
  ...["'; DROP TABLE auth.users; --", '%', '_', '\\', "it's", 'a & !b | (c:*', '$1', '{"a"}'],
  ...['<script>alert(1)</script>', '=1+1', '{{constructor}}', '../../etc', '%00', '%zz', '*'],
  ...['__proto__', 'constructor', 'toString', 'null', 'NaN', '-1', '1e999', '9'.repeat(30)],
  ...['0000-01-01', '9999-12-31T23:59:59-23:00', '2026-02-30', 'CVE-9999-' + '9'.repeat(30)],
  ...['http://', 'javascript:alert(1)', 'a@', 'x'.repeat(199), 'x'.repeat(3000)],
];

const hostileText = fc.constantFrom(...HOSTILE_TEXTS);
const number = fc.constantFrom(0, -1, 1.5, 2 ** 31, 2 ** 53, -(2 ** 63), 1e308);
const scalar = fc.oneof(hostileText, number, fc.boolean(), fc.constant(null));

const anyJson = fc.oneof(
  { weight: 3, arbitrary: scalar },
  fc.anything({ key: hostileText, values: [scalar], maxDepth: 3, maxKeys: 3 }),
);

/** Cursors are JSON in base64, so these get past its decoding. */
const cursor = fc
  .oneof(anyJson, fc.tuple(scalar, scalar), fc.array(number, { minLength: 3, maxLength: 3 }))
  .map((position) => Buffer.from(JSON.stringify(position)).toString('base64url'));

/** About one in `odds` is the second. */
const rarely = (odds, usual, rare) => fc.oneof({ weight: odds - 1, arbitrary: usual }, rare);

function text({ enum: choices, format, minLength = 0, maxLength = 50 }) {
  if (choices) return fc.constantFrom(...choices);
  if (format === 'email') return fc.nat().map((count) => `user${count}@example.com`);
  if (format === 'date-time') {
    const range = { min: new Date('1970'), max: new Date('2100'), noInvalidDate: true };
    return fc.date(range).map((date) => date.toISOString());
  }
  const longest = Math.min(maxLength, minLength + 20);
  return fc.oneof(
    hostileText,
    fc.string({ minLength, maxLength: longest }),
    fc.string({ unit: 'binary', minLength, maxLength: longest }),
  );
}

function valid(schema, known) {
  if (schema.oneOf) return fc.oneof(...schema.oneOf.map((choice) => value(choice, known)));
  if (schema.properties) return object(schema, known);
  const { type, minimum: min = 0, maximum: max = 2000, minItems = 0 } = schema;
  if (type === 'string') return text(schema);
  if (type === 'integer' || type === 'number') return fc.integer({ min, max });
  if (type === 'boolean') return fc.boolean();
  if (type !== 'array') return fc.dictionary(hostileText, anyJson, { maxKeys: 3 });
  return fc.array(value(schema.items, known), { minLength: minItems, maxLength: minItems + 2 });
}

function value(schema, known, name) {
  if (name === 'cursor' || name === 'next') return cursor;
  const made = valid(resolved(schema), known);
  const usual = Object.hasOwn(known, name) ? rarely(4, fc.constant(known[name]), made) : made;
  return rarely(12, usual, anyJson);
}

/** `known` has a working value for fields that a schema cannot describe, such as an asset's id. */
function object({ properties, required = [] }, known) {
  // With a third of very many fields, nearly every input would have a bad one.
  const odds = Math.max(3, Math.ceil(Object.keys(properties).length / 2));
  const fields = Object.entries(properties).map(([name, schema]) => {
    const field = value(schema, known, name);
    const absent = fc.constant(undefined);
    return [
      name,
      required.includes(name) ? rarely(30, field, absent) : rarely(odds, absent, field),
    ];
  });
  return fc.record(Object.fromEntries(fields), { noNullPrototype: true });
}

function queryString(fields) {
  const written = (each) => (typeof each === 'object' ? JSON.stringify(each) : String(each));
  const pairs = Object.entries(fields).flatMap(([name, given]) =>
    given === undefined ? [] : [given].flat().map((each) => [name, written(each)]),
  );
  return new URLSearchParams(pairs).toString();
}

/** `{ids, query, body}` for a route, whose path would take the `ids`. */
export function requests(route, ids, known) {
  const parameters = {
    properties: Object.fromEntries(route.query.map(({ name, schema }) => [name, schema])),
    required: route.query.filter(({ required }) => required).map(({ name }) => name),
  };
  const badId = hostileText.filter((id) => id.isWellFormed() && id !== '');
  const notJson = fc.constantFrom('{"a":', '\ufeff', '[[', 'a=1&b=2');
  const body = route.body ? rarely(12, object(route.body, known), anyJson) : anyJson;
  return fc.record({
    ids: fc.tuple(...ids.map((id) => rarely(5, fc.constant(id), badId))),
    query: object(parameters, known).map(queryString),
    body: route.method === 'get' ? fc.constant() : rarely(20, body.map(JSON.stringify), notJson),
  });
}
