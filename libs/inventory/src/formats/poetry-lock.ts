import { type Fields, fieldsOf, keysOf, objectsOf, textsOf } from '../model/fields.js';
import { expect, type Format, tomlOf } from './format.js';
import { fromGraph } from './graph.js';
import { byName, idsIn, namedEntry, pyprojectRoots } from './pyproject.js';

export const poetryLock: Format = {
  ecosystem: 'PyPI',
  files: /(^|\/)poetry\.lock$/,
  signature: /^python-versions = /m,
  read(file) {
    const lock = tomlOf(file);
    expect(lock.metadata, 'it is cut short: the [metadata] at its end is missing');
    const nodes = objectsOf(lock.package).map((entry) => ({
      ...namedEntry(file, entry),
      dev: isForDevelopment(entry),
      local: fieldsOf(entry.source).type === 'directory' || undefined,
      needs: idsIn(keysOf(entry.dependencies)),
    }));
    return fromGraph(byName(nodes), pyprojectRoots(file));
  },
};

/** Poetry 1.5 to 1.8 write neither field. */
function isForDevelopment({ groups, category }: Fields): boolean | undefined {
  if (groups) return !textsOf(groups).includes('main');
  return category === undefined ? undefined : category !== 'main';
}
