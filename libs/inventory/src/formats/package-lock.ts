import { entriesOf, type Fields, fieldsOf, textOf } from '../model/fields.js';
import { expect, type Format, jsonOf, manifestOf, type SourceFile } from './format.js';
import { fromGraph, type Node } from './graph.js';
import {
  LOCAL_PROTOCOL,
  needsOf,
  type Resolve,
  rootsOf,
  splitSpecifier,
  versionOrNull,
} from './package-json.js';

const MODULES = 'node_modules/';

export const packageLock: Format = {
  ecosystem: 'npm',
  files: /(^|\/)(package-lock|npm-shrinkwrap)\.json$/,
  signature: /^\s*\{[^]{0,2000}"lockfileVersion"\s*:\s*\d(?![^]{0,200}"workspaces"\s*:\s*\{)/,
  read(file) {
    const lock = jsonOf(file);
    expect(lock.lockfileVersion ?? lock.packages ?? lock.dependencies, 'it is no lockfile of npm');
    const installed = new Map(
      lock.packages
        ? entriesOf(lock.packages).map(([path, entry]) => [path, fieldsOf(entry)])
        : flatten(lock.dependencies, ''),
    );
    const manifest = installed.get('') ?? manifestOf(file, 'package.json', jsonOf);
    const projects: [Fields, Resolve][] = manifest ? [[manifest, resolver(installed, '')]] : [];
    const nodes = new Map<string, Node>();
    for (const [path, entry] of installed) {
      if (path === '' || entry.link) continue;
      const resolve = resolver(installed, path);
      if (!path.includes(MODULES)) projects.push([entry, resolve]);
      nodes.set(path, { ...nodeOf(file, path, entry), needs: needsOf(entry, resolve) });
    }
    return fromGraph(nodes, rootsOf(projects));
  },
};

function nodeOf(file: SourceFile, path: string, entry: Fields): Omit<Node, 'needs'> {
  const at = path.lastIndexOf(MODULES);
  const folder = at < 0 ? (path.split('/').at(-1) as string) : path.slice(at + MODULES.length);
  const version = textOf(entry.version);
  return {
    name: textOf(entry.name) ?? folder,
    version: versionOrNull(version),
    line: file.lineOf(entry.isVersion1 ? `"${folder}": {` : `"${path}":`),
    dev: entry.dev === true,
    local: at < 0 || LOCAL_PROTOCOL.test(version ?? '') || undefined,
  };
}

/** Version 1 nests its packages. This gives them as later versions do. */
function flatten(dependencies: unknown, parent: string): [string, Fields][] {
  return entriesOf(dependencies).flatMap(([folder, value]) => {
    const { version, dev, requires, dependencies: nested } = fieldsOf(value);
    const alias = /^npm:(.+)/.exec(textOf(version) ?? '')?.[1];
    const [name, exact] = alias ? splitSpecifier(alias) : [folder, version];
    const entry = { name, version: exact, dev, dependencies: requires, isVersion1: true };
    const path = parent + MODULES + folder;
    return [[path, entry], ...flatten(nested, `${path}/`)];
  });
}

/** Looks in each node_modules on the way up, as Node does. */
function resolver(installed: Map<string, Fields>, from: string): Resolve {
  return (name) => {
    for (let folder = from; ; folder = folder.slice(0, Math.max(0, folder.lastIndexOf('/')))) {
      const path = `${folder}${folder && '/'}${MODULES}${name}`;
      if (installed.has(path)) return path;
      if (folder === '') return undefined;
    }
  };
}
