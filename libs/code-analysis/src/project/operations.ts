// Connexion routes requests by an OpenAPI document, whose operations name their Python functions.
import { parseDocument } from 'yaml';
import type { Files } from './files.js';

const DOCUMENT = /(api|swagger|spec).*\.(ya?ml|json)$/i;
const NAMES_FUNCTION = /operationId"?: *["']?\w+\.\w|x-(openapi|swagger)-router-controller/;

/** Where in the request each of an operation's parameters of free text is, by its name. */
type Texts = Map<string, unknown>;
type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' ? { ...value } : {});

function textsOf(parameters: unknown[]): Texts {
  const texts: Texts = new Map([['body', 'body']]);
  for (const parameter of parameters.flat().map(fieldsOf)) {
    const schema = fieldsOf(parameter['schema'] ?? parameter);
    if (schema['type'] === 'string' && !schema['enum'] && !schema['pattern'])
      texts.set(String(parameter['name']), parameter['in']);
  }
  return texts;
}

function operationsIn(text: string): [string, Texts][] {
  if (!NAMES_FUNCTION.test(text)) return [];
  let paths: unknown;
  try {
    paths = fieldsOf(parseDocument(text).toJS())['paths'];
  } catch {
    // Its aliases are broken or expand without bound, so no server runs from it.
    return [];
  }
  return Object.values(fieldsOf(paths))
    .map(fieldsOf)
    .flatMap((path) =>
      Object.values(path)
        .map(fieldsOf)
        .map((operation): [string, Texts] => {
          const module =
            operation['x-openapi-router-controller'] ?? operation['x-swagger-router-controller'];
          const id = [module, operation['operationId']].filter(Boolean).join('.');
          return [id, textsOf([path['parameters'], operation['parameters']])];
        }),
    );
}

const known = new WeakMap<Files, Map<string, Texts>>();

export function operationOf(files: Files, path: string, name: string): Texts | undefined {
  const operations =
    known.get(files) ??
    new Map(
      files.paths
        .filter((one) => DOCUMENT.test(one))
        .flatMap((one) => operationsIn(files.textOrEmpty(one))),
    );
  known.set(files, operations);
  if (operations.size === 0) return undefined;
  const modules = path.replace(/(\/__init__)?\.py$/, '').split('/');
  return modules
    .map((_, from) => operations.get([...modules.slice(from), name].join('.')))
    .find(Boolean);
}
