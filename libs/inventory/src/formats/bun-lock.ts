import { parse, type ParseError } from 'jsonc-parser';
import { entriesOf, fieldsOf, isFields, listOf, textOf } from '../model/fields.js';
import { expect, type Format, lineAt } from './format.js';
import { fromGraph, type Node } from './graph.js';
import {
  LOCAL_PROTOCOL,
  needsOf,
  type Resolve,
  rootsOf,
  splitSpecifier,
  versionOrNull,
} from './package-json.js';

export const bunLock: Format = {
  ecosystem: 'npm',
  files: /(^|\/)bun\.lock$/,
  signature: /^\s*\{\s*"lockfileVersion"[^]{0,200}"workspaces"\s*:\s*\{/,
  read(file) {
    const errors: ParseError[] = [];
    const lock = fieldsOf(parse(file.text, errors, { allowTrailingComma: true }));
    const line = errors[0] && lineAt(file.text, errors[0].offset);
    expect(!line, `its JSON is broken or cut short near line ${line}`);
    expect(lock.workspaces, 'it is no lockfile of Bun');

    const installed = new Map(entriesOf(lock.packages));
    const nodes = new Map<string, Node>();
    for (const [key, value] of installed) {
      const [name, reference] = splitSpecifier(textOf(listOf(value)[0]) ?? key);
      nodes.set(key, {
        name,
        version: versionOrNull(reference),
        line: file.lineOf(`"${key}": [`),
        local: LOCAL_PROTOCOL.test(reference) || undefined,
        needs: needsOf(listOf(value).find(isFields) ?? {}, resolver(installed, key)),
      });
    }
    const projects = Object.values(fieldsOf(lock.workspaces)).map(fieldsOf);
    return fromGraph(
      nodes,
      rootsOf(projects.map((one) => [one, resolver(installed, textOf(one.name) ?? '')])),
    );
  },
};

/** The key `a/b` is the copy of b that a uses. */
function resolver(installed: Map<string, unknown>, from: string): Resolve {
  const parents = from.match(/(@[^/]+\/)?[^/]+/g) ?? [];
  const prefixes = parents.map((_, at) => `${parents.slice(0, at + 1).join('/')}/`).reverse();
  return (name) =>
    [...prefixes, ''].map((prefix) => prefix + name).find((key) => installed.has(key));
}
