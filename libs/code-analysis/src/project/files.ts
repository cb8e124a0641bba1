import { posix } from 'node:path';

/** Where the text of a project's files comes from. */
export interface FileReader {
  readonly paths: readonly string[];
  /** Throws `NotRead` if it cannot. */
  read(path: string): string;
}

export class NotRead extends Error {
  constructor(
    message: string,
    readonly isOversized = false,
  ) {
    super(message);
  }
}

function commonFolder(paths: readonly string[]): string {
  let folder = posix.dirname(paths[0] ?? '.');
  const holdsAll = (): boolean => paths.every((path) => path.startsWith(`${folder}/`));
  while (folder !== posix.dirname(folder) && !holdsAll()) folder = posix.dirname(folder);
  return folder === posix.dirname(folder) ? '' : `${folder}/`;
}

/** The files of a project, by path and by name. */
export class Files {
  readonly paths: readonly string[];
  /** The folder that holds them all, with its final slash. */
  readonly root: string;
  private readonly known: Set<string>;
  private readonly byName = new Map<string, string[]>();

  constructor(private readonly reader: FileReader) {
    this.paths = reader.paths;
    this.known = new Set(this.paths);
    this.root = commonFolder(this.paths);
    for (const path of this.paths) addTo(this.byName, posix.basename(path), path);
  }

  /** The part of a path that says what the file is for. The way to a project says nothing. */
  role(path: string): string {
    return this.paths.length > 1 || /^(\.\.)?\//.test(path) ? path.slice(this.root.length) : path;
  }

  has(path: string): boolean {
    return this.known.has(path);
  }

  endingIn(tail: string): string[] {
    const named = this.byName.get(posix.basename(tail)) ?? [];
    return named.filter((path) => path === tail || path.endsWith(`/${tail}`));
  }

  /** The file of this name in the folder of `path`, or else in the closest folder above. */
  above(path: string, name: string): string | undefined {
    for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
      const candidate = posix.join(folder, name);
      if (this.known.has(candidate)) return candidate;
      if (folder === posix.dirname(folder)) return undefined;
    }
  }

  /** With one kind of line end, and no byte order mark. */
  text(path: string): string {
    return this.reader
      .read(path)
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00A0', ' ');
  }

  /** For a file that another one needs. Its own analysis reports why it cannot be read. */
  textOrEmpty(path: string): string {
    try {
      return this.text(path);
    } catch (error) {
      if (error instanceof NotRead) return '';
      throw error;
    }
  }
}

export function addTo<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** How many leading folders two paths have in common. */
export function closeness(first: string, second: string): number {
  const [some, others] = [first.split('/').slice(0, -1), second.split('/').slice(0, -1)];
  const differs = some.findIndex((folder, index) => folder !== others[index]);
  return differs < 0 ? some.length + (some.length === others.length ? 1 : 0) : differs;
}

export function closestFirst(paths: readonly string[], to: string): string[] {
  return paths.toSorted((a, b) => closeness(to, b) - closeness(to, a) || a.length - b.length);
}
