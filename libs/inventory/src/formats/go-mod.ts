import { compareVersions } from '../versions/schemes.js';
import { type Entry, expect, type Format, type SourceFile } from './format.js';

interface Directive {
  verb: string;
  words: string[];
  comment: string;
  line: number;
}

export const goMod: Format = {
  ecosystem: 'Go',
  files: /(^|\/)go\.mod$/,
  signature: /^module [\w."/~-]+ *(\/\/.*)?$/m,
  read(file) {
    const directives = directivesOf(file);
    const all = (verb: string): Directive[] => directives.filter((one) => one.verb === verb);
    const required = all('require').map(requirementOf);
    const [go, toolchain] = [all('go')[0], all('toolchain')[0]];
    // Before Go 1.17, go.mod left out most indirect modules.
    const isPartial = (compareVersions('Go', go?.words[0] ?? '1.16', '1.17.0') ?? 0) < 0;
    const modules = isPartial ? withSums(file, required) : required;
    const replace = replacer(all('replace'));
    const release = toolchain?.words[0]?.startsWith('go') ? toolchain : go;
    return [...modules.map(replace), ...(release ? [standardLibrary(file, release)] : [])];
  },
};

function directivesOf({ text }: SourceFile): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const [at, line] of text.split('\n').entries()) {
    const [code = '', comment = ''] = line.split('//');
    const words = code.replace(/["`]/g, '').match(/[()]|[^\s()]+/g) ?? [];
    if (words[1] === '(') block = words[2] === ')' ? undefined : words[0];
    else if (words[0] === ')') block = undefined;
    else if (words.length > 0) {
      const verb = block ?? words.shift() ?? '';
      const isKnown =
        /^(module|go|toolchain|godebug|require|replace|exclude|retract|tool|ignore)$/.test(verb);
      expect(isKnown, `line ${at + 1} is not part of a go.mod`);
      directives.push({ verb, words, comment, line: at + 1 });
    }
  }
  expect(!block, `it is cut short: a ${block} block is not closed`);
  return directives;
}

/** OSV writes Go's versions without their `v`. */
const bare = (version: string): string => version.replace(/^v/, '');

function requirementOf({ words: [name, version], comment, line }: Directive): Entry {
  expect(name && version, `line ${line} names no module and version`);
  return { name, version: bare(version), line, direct: !/^\s*indirect\b/.test(comment) };
}

/** Go builds with the highest version of each module whose code go.sum has a hash of. */
function withSums(file: SourceFile, required: Entry[]): Entry[] {
  const sums = file.open('go.sum');
  if (!sums) {
    if (required.length > 0)
      file.note('Before Go 1.17, only go.sum lists all indirect modules, and it was not there.');
    return required.map((entry) => ({ ...entry, gap: 'no_transitives' }));
  }
  const names = new Set(required.map(({ name }) => name));
  const highest = new Map<string, Entry>();
  for (const [at, line] of sums.text.split('\n').entries()) {
    const [name = '', version] = line.split(' ');
    if (!version || version.endsWith('/go.mod') || names.has(name)) continue;
    // go.sum is sorted by version.
    highest.set(name, {
      name,
      version: bare(version),
      file: sums.path,
      line: at + 1,
      direct: false,
    });
  }
  return [...required, ...highest.values()];
}

function replacer(directives: Directive[]): (entry: Entry) => Entry {
  const targets = new Map(
    directives.map(({ words, line }) => {
      const arrow = words.indexOf('=>');
      const from = arrow === 2 ? `${words[0]} ${bare(words[1] as string)}` : words[0];
      return [from, { name: words[arrow + 1], version: words[arrow + 2], line }];
    }),
  );
  return (entry) => {
    const { name, version, line } =
      targets.get(`${entry.name} ${entry.version}`) ?? targets.get(entry.name) ?? {};
    if (!name) return entry;
    // A folder has no version, whatever `require` says.
    if (!version) return { ...entry, version: null, local: true };
    return { ...entry, name, version: bare(version), file: undefined, line };
  };
}

function standardLibrary(file: SourceFile, { verb, words, line }: Directive): Entry {
  const version = (words[0] ?? '').replace(/^go|-.*/g, '');
  const entry = { name: 'stdlib', line, direct: true };
  // `go 1.18` is a version of the language, which libraries keep far below any Go that builds them.
  if (/^\d+\.\d+$/.test(version)) {
    file.note('It names no release of Go. Add a `toolchain` line with the one that builds it.');
    return { ...entry, version: null, range: `>=${version}` };
  }
  if (verb === 'go')
    file.note(`Go ${version} is its minimum. A build with a newer Go has fewer flaws in stdlib.`);
  return { ...entry, version };
}
