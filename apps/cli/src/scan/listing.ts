// Which files a scan is about, and what it leaves out.
import {
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { DEPENDENCY_FOLDERS, excluding, isFolderNamed, slashed, walk } from '../checking/files.js';
import { committable, repositoryOf } from './git.js';

export type Omission = 'link' | 'dependencies' | 'submodule' | 'excluded';

export interface Entry {
  /** Relative to the working folder, with forward slashes. */
  path: string;
  omitted?: Omission;
  /** Only where the omission may hide some of the project's own code. */
  note?: string;
}

export type Exclusion = (path: string, isFolder: boolean) => boolean;

export class Listing {
  readonly notes: string[] = [];
  private readonly byPath = new Map<string, Entry>();
  private readonly here = process.cwd();

  constructor(
    private readonly patterns: string[],
    private readonly isExcludedByConfig: Exclusion,
  ) {}

  get entries(): Entry[] {
    return [...this.byPath.values()];
  }

  /** A file that is named is read even if git ignores it, or if it is a link. */
  add(given: string): void {
    const path = resolve(given);
    const isExcludedByOption = excluding(this.patterns, [this.here, path]);
    const isExcluded: Exclusion = (...entry) =>
      isExcludedByOption(...entry) || this.isExcludedByConfig(...entry);
    if (isFolderNamed(given)) this.addFolder(path, path, isExcluded);
    else this.put(path, isExcluded(path, false) ? 'excluded' : undefined);
  }

  private put(absolute: string, omitted?: Omission, note?: string): void {
    const path = slashed(this.here, absolute);
    if (!this.byPath.has(path)) this.byPath.set(path, { path, omitted, note });
  }

  /** Git lists nothing in a folder that it ignores, which the user may still name. */
  private pathsIn(folder: string, isExcluded: Exclusion): string[] {
    if (repositoryOf(folder)) {
      const { paths, complaint } = committable(folder);
      if (complaint) this.notes.push(`Files may be missing from the scan. ${complaint}`);
      if (paths.length > 0) return paths;
    }
    return [...walk(folder, (path) => !isExcluded(path, true))].map(([path]) => path);
  }

  private addFolder(folder: string, root: string, isExcluded: Exclusion): void {
    const links: string[] = [];
    for (const path of this.pathsIn(folder, isExcluded)) {
      // Git still lists the files of a folder that has become a link.
      if (links.some((link) => path.startsWith(link + sep))) continue;
      const installed = dependencyFolderOf(path, folder);
      if (installed) this.put(installed, 'dependencies');
      else if (this.addEntry(path, root, isExcluded) === 'link') links.push(path);
    }
  }

  private addEntry(path: string, root: string, isExcluded: Exclusion): 'link' | void {
    const stats = statsOf(path);
    if (stats === 'deleted') return;
    // The scan then says that it could not be read.
    if (stats === 'unreadable')
      return this.put(path, isExcluded(path, false) ? 'excluded' : undefined);
    if (isExcluded(path, stats.isDirectory())) return this.put(path, 'excluded');
    if (stats.isFile()) return this.put(path);
    if (stats.isSymbolicLink()) {
      const note = 'It is a link out of the folder, and was not followed.';
      this.put(path, 'link', leadsOut(path, root) ? note : undefined);
      return 'link';
    }
    if (!stats.isDirectory()) return;
    if (existsSync(join(path, '.git'))) this.addFolder(path, root, isExcluded);
    else if (readdirSync(path).length === 0)
      this.put(path, 'submodule', 'It is a submodule that is not checked out.');
  }
}

function statsOf(path: string): Stats | 'deleted' | 'unreadable' {
  try {
    return lstatSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A name that is not UTF-8 only seems to be gone.
    const isGone = (code === 'ENOENT' || code === 'ENOTDIR') && !path.includes('\uFFFD');
    return isGone ? 'deleted' : 'unreadable';
  }
}

function dependencyFolderOf(path: string, folder: string): string | undefined {
  const names = path.slice(folder.length).split(sep);
  const depth = names.findIndex((name) => DEPENDENCY_FOLDERS.includes(name));
  return depth < 0 ? undefined : join(folder, ...names.slice(0, depth + 1));
}

function leadsOut(link: string, root: string): boolean {
  const target = resolve(realpathSync(dirname(link)), readlinkSync(link));
  return !(target + sep).startsWith(join(realpathSync(root), sep));
}
