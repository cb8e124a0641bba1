import { FAILSAFE_SCHEMA, loadAll, YAMLException } from 'js-yaml';
import { entriesOf, type Fields, fieldsOf, objectsOf, textOf } from '../model/fields.js';
import {
  type Entry,
  expect,
  type Format,
  type SourceFile,
  UnreadableFile,
  reportMissing,
} from './format.js';
import { fromGraph, type Node } from './graph.js';
import {
  LOCAL_PROTOCOL,
  needsOf,
  type Resolve,
  rootsOf,
  splitSpecifier,
  versionOrNull,
} from './package-json.js';

export const pnpmLock: Format = {
  ecosystem: 'npm',
  files: /(^|\/)pnpm-lock\.yaml$/,
  signature: /^lockfileVersion: /m,
  read(file) {
    // Since pnpm 11, a first document may lock the package manager itself.
    const documents = documentsOf(file);
    expect(documents[0]?.lockfileVersion, 'it has no lockfileVersion');
    return documents.flatMap((lock) => readDocument(file, lock));
  },
};

function documentsOf({ text }: SourceFile): Fields[] {
  try {
    return objectsOf(loadAll(text, null, { schema: FAILSAFE_SCHEMA }));
  } catch (error) {
    const where = error instanceof YAMLException ? ` near line ${error.mark.line + 1}` : '';
    throw new UnreadableFile(`its YAML is broken or cut short${where}`);
  }
}

function readDocument(file: SourceFile, lock: Fields): Entry[] {
  const isVersion5 = parseFloat(String(lock.lockfileVersion)) < 6;
  const described = new Map(
    entriesOf(lock.packages).map(([key, value]) => [
      key,
      entryOf(file, key, fieldsOf(value), isVersion5),
    ]),
  );
  // Version 9 keeps the graph apart, with a node for each set of peers.
  const edges = new Map([...entriesOf(lock.packages), ...entriesOf(lock.snapshots)]);
  const resolve: Resolve = (name, wanted) => {
    const reference = textOf(fieldsOf(wanted).version ?? wanted, 10_000) ?? '';
    const keys = [
      `${name}@${reference}`,
      `/${name}@${reference}`,
      `/${name}/${reference}`,
      reference,
    ];
    const key = keys.find((one) => edges.has(one));
    const isInRegistry = /^\d/.test(reference);
    if (!key && isInRegistry) reportMissing(file, name);
    return key;
  };
  const nodes = new Map<string, Node>();
  for (const [key, value] of edges) {
    const entry = described.get(key) ?? described.get(key.replace(/\(.*/s, ''));
    // Peers are given as ranges here, and resolved among the dependencies.
    const { peerDependencies, ...resolved } = fieldsOf(value);
    if (entry) nodes.set(key, { ...entry, needs: needsOf(resolved, resolve) });
  }
  const projects = lock.importers ? Object.values(fieldsOf(lock.importers)) : [lock];
  return fromGraph(nodes, rootsOf(projects.map((project) => [fieldsOf(project), resolve])));
}

/** A key is `/name/1.0.0_peers` in version 5, and `name@1.0.0(peers)` later, at first with a slash. */
function entryOf(file: SourceFile, key: string, fields: Fields, isVersion5: boolean): Entry {
  const plain = key.replace(/^\/|\(.*/gs, '');
  const [name, reference] = isVersion5
    ? (/((?:@[^/]+\/)?[^/]+)\/([^/_]+)[^/]*$/.exec(plain)?.slice(1) ?? [])
    : splitSpecifier(plain);
  return {
    name: textOf(fields.name) ?? name ?? plain,
    version: versionOrNull(textOf(fields.version) ?? reference),
    line: file.lineOf(key.startsWith('@') ? `\n  '${key}':` : `\n  ${key}:`),
    local: LOCAL_PROTOCOL.test(key) || LOCAL_PROTOCOL.test(reference ?? '') || undefined,
  };
}
