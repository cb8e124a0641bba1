import { entriesOf, fieldsOf, keysOf, textOf } from '../model/fields.js';
import { elementsOf, expect, type Format, jsonOf, xmlOf } from './format.js';
import { fromPlainGraph, type Node } from './graph.js';

export const nugetLock: Format = {
  ecosystem: 'NuGet',
  files: /(^|\/)packages(\.[^/]+)?\.lock\.json$/,
  signature: /"contentHash"\s*:/,
  read(file) {
    const lock = jsonOf(file);
    expect(lock.dependencies, 'it is no lockfile of NuGet');
    // Each target framework has a graph of its own.
    return entriesOf(lock.dependencies).flatMap(([, packages]) => {
      const nodes = new Map<string, Node>();
      const roots: string[] = [];
      for (const [name, value] of entriesOf(packages)) {
        const { type, resolved, dependencies } = fieldsOf(value);
        if (type === 'Direct' || type === 'Project') roots.push(name.toLowerCase());
        nodes.set(name.toLowerCase(), {
          name,
          version: textOf(resolved) ?? null,
          line: file.lineOf(`"${name}": {`),
          local: type === 'Project' || undefined,
          needs: keysOf(dependencies).map((one) => one.toLowerCase()),
        });
      }
      return fromPlainGraph(nodes, roots);
    });
  },
};

export const packagesConfig: Format = {
  ecosystem: 'NuGet',
  files: /(^|\/)packages\.config$/i,
  signature: /<packages>\s*<package /,
  read(file) {
    const root = xmlOf(file);
    expect(root.localName === 'packages', 'it is no list of NuGet packages');
    return elementsOf(root, 'package').map((element) => {
      const name = element.getAttribute('id');
      expect(name, `the package on line ${element.lineNumber} has no id`);
      const dev = element.getAttribute('developmentDependency') === 'true';
      return {
        name,
        version: element.getAttribute('version') || null,
        line: element.lineNumber,
        dev,
      };
    });
  },
};
