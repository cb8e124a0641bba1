import { keysOf, objectsOf, textOf } from '../model/fields.js';
import { expect, type Format, jsonOf, manifestOf } from './format.js';
import { fromGraph, type Node } from './graph.js';

const idsIn = (requirements: unknown): string[] =>
  keysOf(requirements).map((name) => name.toLowerCase());

export const composerLock: Format = {
  ecosystem: 'Packagist',
  files: /(^|\/)composer\.lock$/,
  signature: /"packages-dev"\s*:/,
  read(file) {
    const lock = jsonOf(file);
    expect(Array.isArray(lock.packages), 'it is no lockfile of Composer');
    const nodes = new Map<string, Node>();
    for (const list of ['packages', 'packages-dev']) {
      for (const entry of objectsOf(lock[list])) {
        const name = textOf(entry.name);
        expect(name, 'one of its packages has no name');
        nodes.set(name.toLowerCase(), {
          name,
          version: textOf(entry.version) ?? null,
          line: file.lineOf(`"name": "${name}"`),
          dev: list === 'packages-dev',
          local: objectsOf([entry.dist])[0]?.type === 'path' || undefined,
          needs: idsIn(entry.require),
        });
      }
    }
    const manifest = manifestOf(file, 'composer.json', jsonOf);
    return fromGraph(
      nodes,
      manifest && {
        production: idsIn(manifest.require),
        development: idsIn(manifest['require-dev']),
      },
    );
  },
};
