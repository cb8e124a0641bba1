import { expect, type Format, reportMissing } from './format.js';
import { fromPlainGraph, type Node } from './graph.js';

/** A version's platform, as in `nokogiri (1.16.0-x86_64-linux)`, follows its first hyphen. */
const ITEM = /^( +)([^\s!(:]+)!?(?: \(([^)-]*)[^)]*\))?!?$/;

export const gemfileLock: Format = {
  ecosystem: 'RubyGems',
  files: /(^|\/)(Gemfile(\.\w+)?\.lock|gems\.locked|[^/]+\.gemfile\.lock)$/,
  signature: /^(GEM|GIT|PATH)\n {2}(remote|specs):/m,
  read(file) {
    const { text } = file;
    expect(/^(GEM|GIT|PATH|DEPENDENCIES) *$/m.test(text), 'it is no lockfile of Bundler');
    const nodes = new Map<string, Node>();
    const roots: string[] = [];
    let [section, current]: [string, Node | undefined] = ['', undefined];
    for (const [at, line] of text.split('\n').entries()) {
      if (/^[A-Z]/.test(line)) section = line.trim();
      const [, indent = '', name, version] = ITEM.exec(line.trimEnd()) ?? [];
      if (!name) continue;
      if (section === 'DEPENDENCIES') roots.push(name);
      if (!['GEM', 'GIT', 'PATH', 'PLUGIN SOURCE'].includes(section)) continue;
      if (indent.length > 4) {
        current?.needs.push(name);
        continue;
      }
      current = {
        name,
        version: version ?? null,
        line: at + 1,
        local: section === 'PATH' || undefined,
        needs: [],
      };
      const first = nodes.get(name);
      if (first?.version !== current.version)
        nodes.set(first ? `${name} ${version}` : name, current);
    }
    // A whole file can lack the gems of other platforms.
    const needed = roots.length > 0 ? [] : [...nodes.values()].flatMap(({ needs }) => needs);
    for (const name of needed)
      if (!nodes.has(name) && name !== 'bundler') reportMissing(file, name);
    return fromPlainGraph(nodes, roots);
  },
};
