// Yarn 1's format and Berry's YAML are both two levels of indented lines, so one reader serves.
import { type Fields, objectsOf } from '../model/fields.js';
import {
  expect,
  type Format,
  jsonOf,
  manifestOf,
  type SourceFile,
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

interface Block {
  descriptors: string[];
  line: number;
  fields: Map<string, string>;
  dependencies: Fields;
}

const PAIR = /^( +)("[^"]*"|[^\s:]+):?(?: +(.*))?$/;
const unquoted = (text = ''): string => text.trim().replace(/^"|"$/g, '');

export const yarnLock: Format = {
  ecosystem: 'npm',
  files: /(^|\/)yarn\.lock$/,
  signature: /^(# yarn lockfile v1|__metadata:)/m,
  read(file) {
    const blocks = blocksOf(file).filter(({ descriptors }) => descriptors[0] !== '__metadata');
    const ids = new Map(
      blocks.flatMap((block) => block.descriptors.map((one) => [one, `${block.line}`])),
    );
    const resolve: Resolve = (name, wanted) =>
      ids.get(`${name}@${String(wanted)}`) ?? ids.get(`${name}@npm:${String(wanted)}`);
    const nodes = new Map(blocks.map((block) => [`${block.line}`, nodeOf(block, resolve)]));
    const names = new Set([...ids.keys()].map((descriptor) => splitSpecifier(descriptor)[0]));
    const needed = blocks.flatMap(({ dependencies }) => Object.entries(dependencies));
    for (const [name, range] of needed)
      if (!names.has(name) && !LOCAL_PROTOCOL.test(String(range))) reportMissing(file, name);
    return fromGraph(nodes, rootsOf(projectsOf(file, blocks).map((one) => [one, resolve])));
  },
};

function blocksOf({ text }: SourceFile): Block[] {
  const blocks: Block[] = [];
  let section = '';
  for (const [at, line] of text.split('\n').entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, indent, key, value] = PAIR.exec(line) ?? [];
    const block = blocks.at(-1);
    if (!indent || !block) {
      // YAML writes a very long key as `? key`, with a colon to start the next line.
      if (line.startsWith(': ')) {
        block?.fields.set('version', unquoted(line.split('version:')[1]));
        continue;
      }
      expect(/^\S.*:$|^\? /.test(line.trimEnd()), `line ${at + 1} is not part of a Yarn lockfile`);
      const descriptors = line
        .trim()
        .replace(/^\? |:$/g, '')
        .split(', ')
        .map(unquoted);
      blocks.push({ descriptors, line: at + 1, fields: new Map(), dependencies: {} });
    } else if (indent.length <= 2) block.fields.set((section = unquoted(key)), unquoted(value));
    else if (/^(optionalD|d)ependencies$/.test(section))
      block.dependencies[unquoted(key)] = unquoted(value);
  }
  return blocks;
}

function nodeOf({ descriptors, line, fields, dependencies }: Block, resolve: Resolve): Node {
  expect(fields.get('version'), `it is cut short: the entry on line ${line} has no version`);
  const [name, reference] = splitSpecifier(fields.get('resolution') ?? descriptors[0] ?? '');
  const alias = /^npm:(@?[^@\d^~<>=*][^@]*)@/.exec(reference)?.[1];
  return {
    name: alias ?? name,
    // Berry gives every workspace the version 0.0.0-use.local.
    version: versionOrNull(fields.get('version')?.replace('0.0.0-use.local', '')),
    line,
    local: LOCAL_PROTOCOL.test(reference) || undefined,
    needs: needsOf({ dependencies }, resolve),
  };
}

/** Berry lists its workspaces, but only their manifests tell production from development. */
function projectsOf(file: SourceFile, blocks: Block[]): Fields[] {
  const folders = blocks.flatMap(
    ({ fields }) => fields.get('resolution')?.split('@workspace:')[1] ?? [],
  );
  return [...new Set(['.', ...folders])].flatMap((folder) =>
    objectsOf([manifestOf(file, `${folder}/package.json`, jsonOf)]),
  );
}
