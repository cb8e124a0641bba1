import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { UserError } from './exit.js';

export const STANDARD_INPUT = '-';

/** Installed packages and caches, which a .gitignore does not always list. */
export const DEPENDENCY_FOLDERS = ['node_modules', '.venv', '__pycache__'];

type PathTest = (path: string) => boolean;

interface Rules {
  folder: string;
  patterns: Ignore;
}

export const slashed = (from: string, to: string): string =>
  relative(from, to).replaceAll(sep, '/');

function rulesIn(folder: string): Rules[] {
  const file = join(folder, '.gitignore');
  // Like git, it does not follow a link.
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  return [{ folder, patterns: ignore({ ignorecase: false }).add(readFileSync(file, 'utf8')) }];
}

/** The ignore rules of the parent folders, up to the root of the repository. */
function inheritedRules(folder: string): Rules[] {
  const rules: Rules[] = [];
  for (let at = folder; !existsSync(join(at, '.git')); at = dirname(at)) {
    if (dirname(at) === at) return [];
    rules.unshift(...rulesIn(dirname(at)));
  }
  // A folder that the user names is scanned even if it is ignored itself.
  return isIgnored(folder, true, rules) ? [] : rules;
}

function isIgnored(path: string, isFolder: boolean, rules: Rules[]): boolean {
  return rules.reduce((verdict, { folder, patterns }) => {
    const name = slashed(folder, path) + (isFolder ? '/' : '');
    if (!ignore.isPathValid(name)) return verdict;
    const { ignored, unignored } = patterns.test(name);
    return ignored || (verdict && !unignored);
  }, false);
}

/** Patterns as in .gitignore, which hold from each of the folders. */
export function excluding(
  exclude: string[],
  folders: string[],
): (path: string, isFolder: boolean) => boolean {
  if (exclude.length === 0) return () => false;
  const patterns = ignore({ ignorecase: false }).add(exclude);
  const rules = folders.map((folder) => ({ folder, patterns }));
  return (path, isFolder) => isIgnored(path, isFolder, rules);
}

/**
 * What .gitignore leaves of a folder: files, links, and the folders that `enters` refuses. Links
 * are not followed, so a walk stays inside its folder and ends.
 */
export function* walk(
  folder: string,
  enters: PathTest,
  readsIgnored: PathTest = () => false,
  inherited = inheritedRules(folder),
): Generator<[path: string, entry: Dirent]> {
  const rules = [...inherited, ...rulesIn(folder)];
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
    a.name < b.name ? -1 : 1,
  );
  for (const entry of entries) {
    const path = join(folder, entry.name);
    const isFolder = entry.isDirectory();
    const isExempt = !isFolder && readsIgnored(entry.name);
    if (entry.name === '.git' || (!isExempt && isIgnored(path, isFolder, rules))) continue;
    if (isFolder && !DEPENDENCY_FOLDERS.includes(entry.name) && enters(path))
      yield* walk(path, enters, readsIgnored, rules);
    else yield [path, entry];
  }
}

export function isFolderNamed(given: string): boolean {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`There is no file or folder ${given}.`);
  return stats.isDirectory();
}

/**
 * Paths relative to the working folder, with forward slashes. A file whose name `readsIgnored` takes
 * is listed even if .gitignore names it, or if it is a link.
 */
export function listFiles(
  paths: string[],
  exclude: string[],
  isWanted: PathTest,
  readsIgnored: PathTest,
): string[] {
  const here = process.cwd();
  const files = paths.flatMap((given) => {
    if (given === STANDARD_INPUT) return [given];
    const path = resolve(given);
    const isExcluded = excluding(exclude, [here, path]);
    if (!isFolderNamed(given)) return isExcluded(path, false) ? [] : [slashed(here, path)];
    return [...walk(path, (folder) => !isExcluded(folder, true), readsIgnored)]
      .filter(([, entry]) => entry.isFile() || (entry.isSymbolicLink() && readsIgnored(entry.name)))
      .flatMap(([file]) => (isExcluded(file, false) ? [] : slashed(here, file)))
      .filter(isWanted);
  });
  return [...new Set(files)];
}
