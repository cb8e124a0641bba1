import { posix } from 'node:path';
import { packageKey } from '../model/ecosystems.js';
import { groupBy, textOf } from '../model/fields.js';
import type { Inventory, Package } from '../model/package.js';
import { type Entry, expect, lineAt, type SourceFile, UnreadableFile } from './format.js';
import { formatOf } from './formats.js';
import { isConstraintsFile } from './requirements.js';

/** Gives a file's text, or null if there is no such file. It may throw an UnreadableFile. */
export type FileSystem = (path: string) => string | null;

const CONFLICT_MARK = /^(<{7}|>{7})( |$)/m;

/** A search that fails reads the rest of the file, so a file in an unusual layout gets no lines. */
const MAX_FAILED_SEARCHES = 20;

const INCLUDED = 'Another file includes it. As constraints, it pins only what that file asks for.';

/** Reads lockfiles and SBOMs. One that cannot be read is a problem, and stops no other. */
export function readInventory(paths: string[], fileSystem: FileSystem): Inventory {
  const inventory: Inventory = { packages: [], problems: [], notes: [] };
  const opened = new Set<string>();
  const watched: FileSystem = (path) => {
    opened.add(posix.normalize(path));
    return fileSystem(path);
  };
  // Constraints come last, when it is known whether another file includes them.
  const rank = (path: string): number => Number(isConstraintsFile(path));
  const packages = paths
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((path) => {
      if (isConstraintsFile(path) && opened.has(posix.normalize(path))) {
        inventory.notes.push({ file: path, message: INCLUDED });
        return [];
      }
      try {
        return packagesIn(path, watched, inventory);
      } catch (error) {
        inventory.problems.push({ file: path, message: `It cannot be read: ${causeOf(error)}.` });
        return [];
      }
    });
  // A cut file lacks many packages, and one of them says enough.
  const problems = new Map(
    inventory.problems.toReversed().map((one) => [`${one.file} ${one.line}`, one]),
  );
  const byFile = mergePackages(packages, ({ file }) => file);
  return { ...inventory, packages: byFile, problems: [...problems.values()].reverse() };
}

function causeOf(error: unknown): string {
  if (error instanceof UnreadableFile) return error.message;
  if (error instanceof RangeError) return 'it is nested too deeply';
  throw error;
}

function packagesIn(path: string, fileSystem: FileSystem, inventory: Inventory): Package[] {
  const file = openFile(path, fileSystem, inventory);
  expect(file, 'there is no such file');
  expect(!file.text.includes('\0'), 'it is not text');
  expect(!file.text.startsWith('version https://git-lfs'), 'it is a Git LFS pointer, not the file');
  const format = formatOf(path, file.text);
  // An empty go.mod only marks a folder, and an empty requirements file asks for nothing.
  expect(file.text.trim() || /\.(txt|mod)$/.test(path), 'it is empty');
  expect(format ?? !/^SPDXVersion:/m.test(file.text), 'SPDX is read in JSON only');
  expect(format, 'it is no lockfile or SBOM in a known format');
  return format.read(file).map((entry) => packageOf(entry, format.ecosystem, path));
}

function packageOf(entry: Entry, ecosystem: string | null, path: string): Package {
  const { name, version, range, via, file = path } = entry;
  return {
    ecosystem,
    ...entry,
    name: textOf(name, 300) ?? '?',
    version: textOf(version, 100) ?? null,
    range: textOf(range, 100),
    via: via?.map((one) => textOf(one, 300) ?? '?'),
    file,
  };
}

function openFile(path: string, fileSystem: FileSystem, inventory: Inventory): SourceFile | null {
  const text = fileSystem(path)
    ?.replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n');
  if (text === undefined) return null;
  const conflict = CONFLICT_MARK.exec(text);
  expect(
    !conflict,
    `${posix.basename(path)} has a merge conflict on line ${conflict && lineAt(text, conflict.index)}`,
  );
  return {
    path,
    text,
    lineOf: lineFinder(text),
    open: (other) =>
      openFile(posix.join(posix.dirname(path), other.replaceAll('\\', '/')), fileSystem, inventory),
    problem: (message, line) => void inventory.problems.push({ file: path, line, message }),
    note: (message) => void inventory.notes.push({ file: path, message }),
  };
}

function lineFinder(text: string): SourceFile['lineOf'] {
  let [position, line, failures] = [0, 1, 0];
  let lineEnd = text.indexOf('\n');
  return (wanted) => {
    const start = failures < MAX_FAILED_SEARCHES ? text.indexOf(wanted, position) : -1;
    if (start < 0) return void failures++;
    position = start + wanted.length;
    for (; lineEnd >= 0 && lineEnd < position; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    return line;
  };
}

/** Production before development, and then direct before transitive. */
function weightOf({ local, dev, direct, via }: Package): number {
  return (local ? 0 : 8) + (dev ? 0 : 4) + (direct ? 2 : 0) + (via ? 1 : 0);
}

/** Keeps each version of a package once in each scope, with the use that matters most. */
export function mergePackages<One extends Package>(
  packages: One[],
  scopeOf: (one: One) => unknown = () => null,
): One[] {
  const keyOf = (one: One): string =>
    JSON.stringify([scopeOf(one), packageKey(one.ecosystem ?? '', one.name), one.version]);
  return [...groupBy(packages, keyOf).values()].map((uses) => {
    const best = uses.reduce((kept, use) => {
      // A copy that the graph does not reach says nothing of who needs it.
      const isKnown = (one: One): number =>
        Number(one.direct !== undefined || one.dev !== undefined);
      return (isKnown(use) - isKnown(kept) || weightOf(use) - weightOf(kept)) > 0 ? use : kept;
    });
    // An SBOM beside a pom.xml has what the pom leaves out.
    return best.gap && uses.some(({ gap }) => !gap) ? { ...best, gap: undefined } : best;
  });
}
