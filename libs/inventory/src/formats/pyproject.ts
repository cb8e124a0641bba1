// What the Python lockfiles share.
import { packageKey } from '../model/ecosystems.js';
import { entriesOf, type Fields, fieldsOf, keysOf, listOf, textOf } from '../model/fields.js';
import { expect, manifestOf, type SourceFile, tomlOf } from './format.js';
import type { Node, Roots } from './graph.js';

export const pythonId = (name: string): string => packageKey('PyPI', name);

/** Takes lists of requirements such as `httpx[socks]>=0.27`. */
export function idsIn(...lists: unknown[]): string[] {
  const names = lists.flatMap(listOf).flatMap((one) => /^[\w.-]+/.exec(textOf(one) ?? '') ?? []);
  return names.map(pythonId);
}

const valuesOf = (table: unknown): unknown[] => Object.values(fieldsOf(table));

/** What the pyproject.toml beside a lockfile asks for. */
export function pyprojectRoots(file: SourceFile): Roots | null {
  const manifest = manifestOf(file, 'pyproject.toml', tomlOf);
  if (!manifest) return null;
  const project = fieldsOf(manifest.project);
  const [poetry, pdm] = [
    fieldsOf(fieldsOf(manifest.tool).poetry),
    fieldsOf(fieldsOf(manifest.tool).pdm),
  ];
  const groups = entriesOf(poetry.group).map(([, group]) => fieldsOf(group).dependencies);
  return {
    production: idsIn(
      project.dependencies,
      ...valuesOf(project['optional-dependencies']),
      keysOf(poetry.dependencies),
    ),
    development: idsIn(
      ...valuesOf(manifest['dependency-groups']),
      ...valuesOf(pdm['dev-dependencies']),
      keysOf(poetry['dev-dependencies'], ...groups),
    ),
  };
}

export function namedEntry(file: SourceFile, entry: Fields): Omit<Node, 'needs'> {
  const name = textOf(entry.name);
  expect(name, 'one of its packages has no name');
  const line = file.lineOf(`\nname = ${/\nname = (.)/.exec(file.text)?.[1]}${name}`);
  return { name, version: textOf(entry.version) ?? null, line };
}

/** A lockfile for several platforms can hold several versions of a package. A name means them all. */
export function byName(nodes: Node[]): Map<string, Node> {
  const graph = new Map<string, Node>();
  const copies = new Map<string, string[]>();
  for (const [at, node] of nodes.entries()) {
    const id = pythonId(node.name);
    if (graph.has(id)) copies.set(id, [...(copies.get(id) ?? []), `${id} ${at}`]);
    graph.set(graph.has(id) ? `${id} ${at}` : id, node);
  }
  for (const node of nodes)
    node.needs = node.needs.flatMap((id) => [id, ...(copies.get(id) ?? [])]);
  return graph;
}
