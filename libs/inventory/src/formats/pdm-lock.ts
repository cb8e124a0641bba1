import { objectsOf, textsOf } from '../model/fields.js';
import { expect, type Format, tomlOf } from './format.js';
import { fromGraph } from './graph.js';
import { byName, idsIn, namedEntry, pyprojectRoots } from './pyproject.js';

export const pdmLock: Format = {
  ecosystem: 'PyPI',
  files: /(^|\/)pdm\.lock$/,
  signature: /^lock_version = /m,
  read(file) {
    const lock = tomlOf(file);
    expect(lock.metadata ?? lock.package, 'it is no lockfile of PDM');
    const nodes = objectsOf(lock.package).map((entry) => ({
      ...namedEntry(file, entry),
      // Any other group may be an extra of the product, which only pyproject.toml tells.
      dev: textsOf(entry.groups).includes('default')
        ? false
        : textsOf(entry.groups).join() === 'dev' || undefined,
      local: entry.path !== undefined || undefined,
      needs: idsIn(entry.dependencies),
    }));
    return fromGraph(byName(nodes), pyprojectRoots(file));
  },
};
