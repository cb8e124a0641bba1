import { readFileSync, statSync } from 'node:fs';
import {
  type Inventory,
  isInventoryFile,
  isManifest,
  readInventory,
  type Remark,
  unlockedManifests,
  UnreadableFile,
} from '#inventory';
import { decodeText } from '#text';
import { UserError } from '../checking/exit.js';
import { listFiles } from '../checking/files.js';

const MAX_MIB = 128;

export interface Project extends Inventory {
  files: string[];
  unlocked: Remark[];
}

/** Null if there is no such file. */
export function textAt(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return null;
    if (stats.size > MAX_MIB * 2 ** 20) throw new UnreadableFile(`it is over ${MAX_MIB} MiB`);
    return decodeText(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new UnreadableFile(`it cannot be opened (${code})`) : error;
  }
}

export const isAudited = (path: string): boolean => isInventoryFile(path) || isManifest(path);

export function readProject(paths: string[], exclude: string[]): Project {
  // A lockfile that Git ignores still says what is installed.
  return projectOf(listFiles(paths, exclude, isAudited, isInventoryFile), paths, textAt);
}

/** `found` is what `paths` hold. `read` also gets the files that those include. */
export function projectOf(found: string[], paths: string[], read: typeof textAt): Project {
  const files = found.filter((path) => !isManifest(path));
  const inventory = readInventory(files, read);
  const unlocked = unlockedManifests(found.filter(isManifest), files, inventory, read).map(
    ({ file, message }) => ({ file, message }),
  );
  if (files.length + unlocked.length === 0) {
    throw new UserError(`There is no lockfile or SBOM in ${paths.join(', ')}.`);
  }
  return { ...inventory, files, unlocked };
}
