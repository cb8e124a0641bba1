import { type Fields, fieldsOf, objectsOf, textOf, textsOf } from '../model/fields.js';
import { expect, type Format, tomlOf, reportMissing } from './format.js';
import { fromGraph, type Node } from './graph.js';
import { namedEntry } from './pyproject.js';

export const uvLock: Format = {
  ecosystem: 'PyPI',
  files: /(^|\/)(uv\.lock|[^/]+\.py\.lock)$/,
  signature: /^source = \{ (registry|editable|virtual) = /m,
  read(file) {
    const lock = tomlOf(file);
    expect(lock.version ?? lock.package, 'it is no lockfile of uv');
    const entries = objectsOf(lock.package);
    // A reference gives the version only where the name is ambiguous.
    const idOf = ({ name, version }: Fields): string => `${textOf(name)} ${textOf(version) ?? ''}`;
    const byName = new Map(entries.map((entry) => [entry.name, idOf(entry)]));
    const idsIn = (lists: unknown[]): string[] =>
      lists.flatMap(objectsOf).map((reference) => {
        if (!byName.has(reference.name)) reportMissing(file, textOf(reference.name));
        return reference.version ? idOf(reference) : (byName.get(reference.name) as string);
      });
    const groups = (table: unknown): unknown[] => Object.values(fieldsOf(table));

    const members = textsOf(fieldsOf(lock.manifest).members);
    const nodes = new Map<string, Node>();
    const [production, development]: [string[], string[]] = [[], []];
    for (const entry of entries) {
      const { editable, virtual, directory } = fieldsOf(entry.source);
      const needs = idsIn([entry.dependencies, ...groups(entry['optional-dependencies'])]);
      const node = {
        ...namedEntry(file, entry),
        local: Boolean(editable ?? virtual ?? directory) || undefined,
        needs,
      };
      nodes.set(idOf(entry), node);
      if ((editable ?? virtual) !== '.' && !members.includes(node.name)) continue;
      production.push(...needs);
      development.push(...idsIn(groups(entry['dev-dependencies'])));
    }
    return fromGraph(nodes, { production, development });
  },
};
