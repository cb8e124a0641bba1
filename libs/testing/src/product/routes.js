// The product's routes as its OpenAPI document lists them, for tests that cover every one.
import { readFileSync } from 'node:fs';

export const OPENAPI = JSON.parse(
  readFileSync(new URL('../../../../docs/openapi.json', import.meta.url)),
);

export function resolved(schema) {
  const name = (schema.$ref ?? schema.allOf?.[0].$ref)?.split('/').pop();
  return name ? OPENAPI.components.schemas[name] : schema;
}

function routeOf(method, path, operation) {
  const body = operation.requestBody?.content['application/json']?.schema;
  return {
    method,
    path,
    name: `${method.toUpperCase()} ${path}`,
    access: operation['x-access'],
    audit: operation['x-audit'],
    query: (operation.parameters ?? []).filter((parameter) => parameter.in === 'query'),
    body: body && resolved(body),
    responses: operation.responses,
  };
}

export const ROUTES = Object.entries(OPENAPI.paths).flatMap(([path, operations]) =>
  Object.entries(operations).map(([method, operation]) => routeOf(method, path, operation)),
);

/** The path with these values for its parameters, in order. */
export function fill(path, values) {
  const rest = [...values];
  return path.replace(/\{\w+\}/g, () => encodeURIComponent(rest.shift()));
}
