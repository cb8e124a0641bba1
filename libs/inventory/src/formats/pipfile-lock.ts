import { entriesOf, fieldsOf, keysOf, textOf } from '../model/fields.js';
import { expect, type Format, jsonOf, manifestOf, tomlOf } from './format.js';
import { pythonId } from './pyproject.js';

export const pipfileLock: Format = {
  ecosystem: 'PyPI',
  files: /(^|\/)Pipfile\.lock$/,
  signature: /"pipfile-spec"\s*:/,
  read(file) {
    const { _meta, ...categories } = jsonOf(file);
    expect(_meta ?? categories.default, 'it is no lockfile of Pipenv');
    const pipfile = manifestOf(file, 'Pipfile', tomlOf);
    const direct =
      pipfile && new Set(keysOf(pipfile.packages, pipfile['dev-packages']).map(pythonId));
    return entriesOf(categories).flatMap(([category, packages]) =>
      entriesOf(packages).map(([name, value]) => ({
        name,
        version: /^===?(.+)/.exec(textOf(fieldsOf(value).version) ?? '')?.[1] ?? null,
        line: file.lineOf(`"${name}": {`),
        dev: category === 'develop',
        direct: direct?.has(pythonId(name)),
        local: fieldsOf(value).path !== undefined || undefined,
      })),
    );
  },
};
