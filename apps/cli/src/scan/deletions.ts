// A change that deletes a file changes the code that used it, which may have lost a check.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { languageOfPath, MAX_CODE_BYTES } from '#code-analysis';

/** Others know these by the name of their folder. */
const STANDS_FOR_FOLDER = /^(index|__init__|mod)$/;

/** Ruby's `sign_in.rb` holds `SignIn`. */
const squeezed = (name: string): string => name.replaceAll(/[_-]/g, '').toLowerCase();

function nameOf(path: string): string {
  const { name, dir, ext } = posix.parse(path);
  return squeezed(ext === '.go' || STANDS_FOR_FOLDER.test(name) ? posix.basename(dir) : name);
}

function mentionsOneOf(path: string, names: Set<string>): boolean {
  if (statSync(path).size > MAX_CODE_BYTES) return false;
  const words = readFileSync(path, 'latin1').match(/[\w-]+/g) ?? [];
  return words.some((word) => names.has(squeezed(word)));
}

/** The source files that name one of the changed files that are gone. */
export function usersOfDeleted(changed: Set<string>, paths: string[]): string[] {
  const deleted = [...changed].filter((path) => languageOfPath(path) && !existsSync(path));
  const names = new Set(deleted.flatMap((path) => nameOf(path).split('.').slice(0, 1)));
  if (names.size === 0) return [];
  return paths.filter((path) => languageOfPath(path) && mentionsOneOf(path, names));
}
