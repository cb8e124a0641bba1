import { objectsOf } from '../model/fields.js';
import { expect, type Format, tomlOf } from './format.js';
import { fromGraph } from './graph.js';
import { byName, idsIn, namedEntry, pyprojectRoots } from './pyproject.js';

/** PEP 751. */
export const pylock: Format = {
  ecosystem: 'PyPI',
  files: /(^|\/)pylock(\.[^./]+)?\.toml$/,
  signature: /^created-by = /m,
  read(file) {
    const lock = tomlOf(file);
    expect(lock['lock-version'], 'it has no lock-version');
    const nodes = objectsOf(lock.packages).map((entry) => ({
      ...namedEntry(file, entry),
      local: entry.directory !== undefined || undefined,
      needs: idsIn(objectsOf(entry.dependencies).map(({ name }) => name)),
    }));
    return fromGraph(byName(nodes), pyprojectRoots(file));
  },
};
