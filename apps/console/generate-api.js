// Turns docs/openapi.json into the types, choices and access table that the console is written against.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import openapiTypes, { astToString } from 'openapi-typescript';

const folder = join(import.meta.dirname, 'generated');

/** The routes that the console can call, named as the gateway names them: `GET /api/things/{id}`. */
function userRoutes(document) {
  return Object.entries(document.paths)
    .filter(([path]) => path.startsWith('/api/') || path === '/taxii2')
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        name: `${method.toUpperCase()} ${path}`,
        type: `paths['${path}']['${method}']`,
        access: operation['x-access'],
        parameters: operation.parameters ?? [],
      })),
    );
}

function routesModule(routes) {
  const table = Object.fromEntries(routes.map(({ name, access }) => [name, access]));
  return [
    "import type { paths } from './schema';",
    'export interface Operations {',
    ...routes.map(({ name, type }) => `  '${name}': ${type};`),
    '}',
    `export const ACCESS = ${JSON.stringify(table, null, 2)} as const;`,
  ].join('\n');
}

/** A field's values, or the names in a field that is an object of flags. */
function choicesOf(schema) {
  const flags = Object.values(schema.properties ?? {});
  if (flags.length > 0 && flags.every(({ type }) => type === 'boolean')) {
    return Object.keys(schema.properties);
  }
  return (schema.items ?? schema).enum?.filter((value) => value !== null);
}

/** By `Input.field` or `GET /api/things?parameter`, so that a view offers a new choice unchanged. */
function choicesModule(document) {
  const fields = Object.entries(document.components.schemas).flatMap(([input, { properties }]) =>
    Object.entries(properties ?? {}).map(([field, schema]) => [`${input}.${field}`, schema]),
  );
  const queries = userRoutes(document).flatMap((route) =>
    route.parameters.map(({ name, schema }) => [`${route.name}?${name}`, schema]),
  );
  // JSON leaves out those that have none.
  const choices = [...fields, ...queries].map(([name, schema]) => [name, choicesOf(schema)]);
  return `export const CHOICES = ${JSON.stringify(Object.fromEntries(choices), null, 2)} as const;`;
}

export async function generateApi() {
  const file = join(import.meta.dirname, '../../docs/openapi.json');
  const document = JSON.parse(readFileSync(file, 'utf8'));
  const options = { defaultNonNullable: false, emptyObjectsUnknown: true, silent: true };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'routes.ts'), routesModule(userRoutes(document)));
  writeFileSync(join(folder, 'choices.ts'), choicesModule(document));
  writeFileSync(join(folder, 'schema.d.ts'), astToString(await openapiTypes(document, options)));
}
