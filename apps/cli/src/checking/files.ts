import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { UserError } from './exit.js';

export const STANDARD_INPUT = '-';

/** Dependencies and build output, which a .gitignore does not always list. */
const ALWAYS_SKIPPED = /^(\.git|node_modules|\.venv|__pycache__)$|\.min\.js$/;

type PathTest = (path: string) => boolean;

interface Rules {
  folder: string;
  patterns: Ignore;
}

const slashed = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');

function rulesIn(folder: string): Rules[] {
  const file = join(folder, '.gitignore');
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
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

/** Links to folders are not followed, so a walk stays inside its folder and ends. */
function* walk(
  folder: string,
  inherited: Rules[],
  excluded: Rules[],
  readsIgnored: PathTest,
): Generator<string> {
  const rules = [...inherited, ...rulesIn(folder)];
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
    a.name < b.name ? -1 : 1,
  );
  for (const entry of entries) {
    const path = join(folder, entry.name);
    const applying =
      !entry.isDirectory() && readsIgnored(entry.name) ? excluded : [...rules, ...excluded];
    if (ALWAYS_SKIPPED.test(entry.name) || isIgnored(path, entry.isDirectory(), applying)) continue;
    if (entry.isDirectory()) yield* walk(path, rules, excluded, readsIgnored);
    else if (entry.isFile() || (entry.isSymbolicLink() && readsIgnored(entry.name))) yield path;
  }
}

/**
 * Paths relative to the working folder, with forward slashes. A file whose name `readsIgnored` takes
 * is listed even if .gitignore names it, or if it is a link.
 */
export function listFiles(
  paths: string[],
  exclude: string[],
  isWanted: PathTest,
  readsIgnored: PathTest = () => false,
): string[] {
  const here = process.cwd();
  const patterns = ignore({ ignorecase: false }).add(exclude);
  const files = paths.flatMap((given) => {
    if (given === STANDARD_INPUT) return [given];
    const path = resolve(given);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`There is no file or folder ${given}.`);
    const excluded = [here, path].map((folder) => ({ folder, patterns }));
    if (!stats.isDirectory()) return isIgnored(path, false, excluded) ? [] : [slashed(here, path)];
    return [...walk(path, inheritedRules(path), excluded, readsIgnored)]
      .map((file) => slashed(here, file))
      .filter(isWanted);
  });
  return [...new Set(files)];
}
