import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import pLimit from 'p-limit';
import { UserError } from '../checking/exit.js';
import { isFolderNamed, slashed, walk } from '../checking/files.js';

export interface Contents {
  /** Relative to the folder that holds them, which is the working folder meanwhile. */
  files: string[];
  /** Links are never followed, as they may lead out. */
  links: string[];
}

const MAX_FILES = 50_000;

const holds = (folder: string, path: string): boolean => (path + sep).startsWith(join(folder, sep));

/** The folders that the server was given. Every path from the agent goes through here. */
export class Folders {
  private readonly roots: string[];
  /** As they were given too, since that may be through a link. */
  private readonly spellings: string[];
  private readonly oneAtATime = pLimit(1);

  constructor(given: string[]) {
    const here = process.cwd();
    // Desktop clients start their servers in such places.
    const isTooWide = here === dirname(here) || holds(here, homedir());
    const folders = given.length > 0 || isTooWide ? given : [here];
    const file = folders.find((folder) => !isFolderNamed(folder));
    if (file) throw new UserError(`${file} is not a folder.`);
    this.roots = folders.map((folder) => realpathSync(folder));
    this.spellings = [...this.roots, ...folders.map((folder) => resolve(folder))];
  }

  /** Whether a file that exists lies inside, once links are resolved. */
  has(path: string): boolean {
    return this.rootOf(realpathSync(path)) !== undefined;
  }

  /** The engines take paths from the working folder, so the work is done in the root of `path`. */
  within<Result>(
    path: string,
    work: (contents: Contents) => Promise<Result>,
    readsIgnored?: (name: string) => boolean,
  ): Promise<Result> {
    return this.oneAtATime(() => {
      const [root, real] = this.locate(path);
      process.chdir(root);
      return work(contentsOf(root, real, readsIgnored));
    });
  }

  private rootOf(real: string): string | undefined {
    return this.roots.find((root) => holds(root, real));
  }

  private locate(path: string): [root: string, real: string] {
    const [first] = this.roots;
    if (!first) throw new UserError('No folder was given. Start it as `bartizan mcp FOLDER`.');
    const wanted = resolve(first, path);
    const outside = new UserError(
      `That path is outside the allowed folders: ${this.roots.join(', ')}.`,
    );
    // Checked first, so that a reply does not tell what exists outside.
    if (!this.spellings.some((folder) => holds(folder, wanted))) throw outside;
    if (!existsSync(wanted)) throw new UserError('There is no such file or folder.');
    const real = realpathSync(wanted);
    const root = this.rootOf(real);
    if (!root) throw outside;
    return [root, real];
  }
}

function contentsOf(
  root: string,
  path: string,
  readsIgnored?: (name: string) => boolean,
): Contents {
  const stats = statSync(path);
  if (!stats.isDirectory())
    return { files: stats.isFile() ? [slashed(root, path)] : [], links: [] };
  const contents: Contents = { files: [], links: [] };
  // With no inherited rules, as the .gitignore of a parent may lie outside.
  for (const [file, entry] of walk(path, () => true, readsIgnored, [])) {
    if (entry.isSymbolicLink()) contents.links.push(slashed(root, file));
    if (entry.isFile() && contents.files.push(slashed(root, file)) > MAX_FILES) {
      throw new UserError(`It holds over ${MAX_FILES} files. Name a folder inside it.`);
    }
  }
  return contents;
}
