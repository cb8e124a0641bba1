// Finds the file that a JavaScript or TypeScript import names.
import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { closestFirst, type Files } from './files.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts'];
const MAX_EXTENDS = 5;

interface Manifest {
  name?: unknown;
  main?: unknown;
  imports?: unknown;
  extends?: unknown;
  compilerOptions?: { baseUrl?: unknown; paths?: unknown };
}

const textIn = (value: unknown): string[] => (typeof value === 'string' ? [value] : []);

/** What `specifier` becomes by a table such as `{ "@/*": ["src/*"] }`. */
function aliased(specifier: string, table: unknown, folder: string): string[] {
  if (!table || typeof table !== 'object') return [];
  return Object.entries(table).flatMap(([pattern, targets]: [string, unknown]) => {
    const [head = '', tail] = pattern.split('*');
    const fits =
      tail === undefined
        ? specifier === head
        : specifier.startsWith(head) && specifier.endsWith(tail);
    const middle = specifier.slice(head.length, specifier.length - (tail?.length ?? 0));
    const options = fits ? [targets].flat().flatMap(textIn) : [];
    return options.map((target) =>
      posix.join(
        folder,
        target.replace('*', () => middle),
      ),
    );
  });
}

export class JavaScriptImports {
  private readonly manifests = new Map<string, Manifest>();
  private packages?: Map<string, string>;

  constructor(private readonly files: Files) {}

  resolve(importer: string, specifier: string): string | undefined {
    if (/^\.\.?(\/|$)/.test(specifier))
      return this.fileAt(posix.join(posix.dirname(importer), specifier));
    const candidates = [
      ...this.byCompilerOptions(importer, specifier),
      ...this.byPackageImports(importer, specifier),
      ...this.byWorkspace(specifier),
      ...this.byConvention(importer, specifier),
    ];
    return candidates.map((path) => this.fileAt(path)).find(Boolean);
  }

  private fileAt(path: string): string | undefined {
    // TypeScript imports `./a.js` for `a.ts`.
    const stem = path.replace(/\.[mc]?jsx?$|\/$/, '');
    const candidates = [stem, posix.join(stem, 'index')].flatMap((one) =>
      EXTENSIONS.map((end) => one + end),
    );
    return [...(/\.[mc]?[jt]sx?$/.test(path) ? [path] : []), ...candidates].find((one) =>
      this.files.has(one),
    );
  }

  private manifest(path: string): Manifest {
    const known =
      this.manifests.get(path) ?? (parse(this.files.textOrEmpty(path)) as Manifest | null) ?? {};
    this.manifests.set(path, known);
    return known;
  }

  private byCompilerOptions(importer: string, specifier: string): string[] {
    const candidates: string[] = [];
    let path =
      this.files.above(importer, 'tsconfig.json') ?? this.files.above(importer, 'jsconfig.json');
    for (let count = 0; path && this.files.has(path) && count < MAX_EXTENDS; count++) {
      const { compilerOptions: options, extends: parent } = this.manifest(path);
      const folder = posix.join(posix.dirname(path), ...textIn(options?.baseUrl));
      candidates.push(...aliased(specifier, options?.paths, folder));
      if (options?.baseUrl) candidates.push(posix.join(folder, specifier));
      const [next] = textIn(parent);
      path = next && posix.join(posix.dirname(path), next.replace(/(\.json)?$/, '.json'));
    }
    return candidates;
  }

  private byPackageImports(importer: string, specifier: string): string[] {
    const path = specifier.startsWith('#') && this.files.above(importer, 'package.json');
    return path ? aliased(specifier, this.manifest(path).imports, posix.dirname(path)) : [];
  }

  /** Another package of the same repository. */
  private byWorkspace(specifier: string): string[] {
    this.packages ??= new Map(
      this.files
        .endingIn('package.json')
        .flatMap((path) => textIn(this.manifest(path).name).map((name) => [name, path] as const)),
    );
    const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)/.exec(specifier) ?? [];
    const path = this.packages.get(name);
    if (!path) return [];
    const entries = rest
      ? [rest, `src/${rest}`]
      : ['src', ...textIn(this.manifest(path).main), '.'];
    return entries.map((entry) => posix.join(posix.dirname(path), entry));
  }

  /** Bundlers' settings are code, so their usual aliases are found by the end of the path. */
  private byConvention(importer: string, specifier: string): string[] {
    const tail = /^(?:[@~]|src)\/(.+)/.exec(specifier)?.[1] ?? /^\$(lib\/.+)/.exec(specifier)?.[1];
    if (!tail) return [];
    const stem = tail.replace(/\.[jt]sx?$/, '');
    const names = [stem, `${stem}/index`].flatMap((one) => EXTENSIONS.map((end) => one + end));
    return closestFirst(
      names.flatMap((name) => this.files.endingIn(name)),
      importer,
    );
  }
}
