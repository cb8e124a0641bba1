// What a program written against one OpenAPI document would miss in another.

const TAXII = 'application/taxii+json;version=2.1';

function flattened(document, schema) {
  const name = (schema?.$ref ?? schema?.allOf?.[0].$ref)?.split('/').pop();
  return name ? { ...document.components.schemas[name], ...schema } : schema;
}

function* narrowings(old, now, place) {
  for (const value of old.enum ?? []) {
    if (now.enum && !now.enum.includes(value)) yield `${place} no longer takes ${value}`;
  }
  for (const name of now.required ?? []) {
    if (!old.required?.includes(name)) yield `${place}.${name} is now required`;
  }
  for (const limit of ['maximum', 'maxLength', 'maxItems']) {
    if (now[limit] < old[limit]) yield `${place} has a lower ${limit}`;
  }
  if (old.nullable && !now.nullable) yield `${place} no longer takes null`;
}

function* weakenings(old, now, place) {
  for (const name of old.required ?? []) {
    if (!now.required?.includes(name)) yield `${place}.${name} may now be absent`;
  }
  if (now.nullable && !old.nullable) yield `${place} may now be null`;
}

/** An input may not get narrower, and a reply may not promise less. `check` is one of the two. */
function* schemaLosses(documents, schemas, place, check) {
  const [old, now] = schemas.map((schema, side) => flattened(documents[side], schema));
  if (!now) return yield `${place} is gone`;
  const within = (pair, name) => [...schemaLosses(documents, pair, place + name, check)];

  const [oldChoices, choices] = [old, now].map((schema) => schema.oneOf ?? schema.anyOf);
  if (oldChoices || choices) {
    for (const wanted of oldChoices ?? [old]) {
      const losses = (choices ?? [now]).map((offered) => within([wanted, offered], ''));
      yield* losses.toSorted((a, b) => a.length - b.length)[0];
    }
    return;
  }
  if (old.type !== now.type) return yield `${place} was ${old.type} and is ${now.type}`;
  yield* check(old, now, place);
  if (old.items) yield* within([old.items, now.items], '[]');
  for (const [name, field] of Object.entries(old.properties ?? {})) {
    yield* within([field, now.properties?.[name]], `.${name}`);
  }
}

function inputsOf({ parameters = [], requestBody }) {
  const query = parameters.filter((parameter) => parameter.in === 'query');
  return {
    query: {
      properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
      required: query.filter(({ required }) => required).map(({ name }) => name),
    },
    body: requestBody?.content['application/json']?.schema,
  };
}

function* routeLosses(documents, old, now, name) {
  if (!now) return yield `${name} is gone`;
  for (const [part, schema] of Object.entries(inputsOf(old))) {
    if (!schema) continue;
    yield* schemaLosses(documents, [schema, inputsOf(now)[part]], `${name} ${part}`, narrowings);
  }
  for (const [status, { content = {} }] of Object.entries(old.responses)) {
    // A refusal that the route no longer makes breaks no program.
    if (status >= 400 && !now.responses[status]) continue;
    for (const [type, { schema }] of Object.entries(content)) {
      const offered = now.responses[status]?.content ?? {};
      // 0.3.0 described STIX and TAXII as strings, and TAXII's errors as plain JSON. They never were.
      if (type.includes('+json') && schema.type === 'string' && offered[type]) continue;
      const current = (offered[type] ?? (status >= 400 ? offered[TAXII] : undefined))?.schema;
      yield* schemaLosses(documents, [schema, current], `${name} ${status}`, weakenings);
    }
  }
}

export function apiLosses(old, now) {
  return Object.entries(old.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, operation]) => [
      ...routeLosses([old, now], operation, now.paths[path]?.[method], `${method} ${path}`),
    ]),
  );
}
