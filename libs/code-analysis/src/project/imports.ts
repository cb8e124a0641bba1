// Finds the file behind an import, or behind a name that a file uses without one.
import { posix } from 'node:path';
import { familyOf, type Language } from '../languages/languages.js';
import { Declarations } from './declarations.js';
import { closeness, closestFirst, type Files } from './files.js';
import { JavaScriptImports } from './javascript-imports.js';

export interface Importer {
  path: string;
  language: Language;
}

/** A file, and the names that lead from it to what is imported. */
export interface Target {
  path: string;
  names: readonly string[];
}

export class Imports {
  private readonly javaScript: JavaScriptImports;
  private readonly declared = new Map<Language, Declarations>();
  private readonly targets = new Map<string, Target | undefined>();
  private goModules?: [name: string, folder: string][];

  constructor(private readonly files: Files) {
    this.javaScript = new JavaScriptImports(files);
  }

  declarations(language: Language): Declarations {
    const known = this.declared.get(language) ?? new Declarations(this.files, language);
    this.declared.set(language, known);
    return known;
  }

  resolve(importer: Importer, from: string, names: readonly string[]): Target | undefined {
    if (this.files.paths.length === 1) return undefined;
    const key = [posix.dirname(importer.path), importer.language, from, ...names].join('\n');
    if (!this.targets.has(key)) this.targets.set(key, this.find(importer, from, names));
    return this.targets.get(key);
  }

  /** The files that may declare a name that needs no import, the likeliest first. */
  visible({ path, language }: Importer, name: string): string[] {
    if (this.files.paths.length === 1) return [];
    const declarations = this.declarations(language);
    const others = declarations.declaring(name).filter((one) => one !== path);
    if (language === 'go')
      return others.filter((one) => posix.dirname(one) === posix.dirname(path));
    const namespaces = ['', declarations.namespaceOf(path)];
    return closestFirst(
      others.filter((one) => namespaces.includes(declarations.namespaceOf(one))),
      path,
    );
  }

  private find(importer: Importer, from: string, names: readonly string[]): Target | undefined {
    switch (familyOf(importer.language)) {
      case 'js': {
        const path = this.javaScript.resolve(importer.path, from);
        return path === undefined ? undefined : { path, names };
      }
      case 'py':
        return this.pythonModule(importer.path, from, names);
      case 'go':
        return this.goName(from, names);
      case 'rs':
        return this.rustItem(importer.path, names);
      default:
        return this.qualifiedName(importer, names);
    }
  }

  /** The longest run of the dotted parts that is a module. */
  private pythonModule(
    importer: string,
    from: string,
    names: readonly string[],
  ): Target | undefined {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const parts = [...from.slice(dots).split('.').filter(Boolean), ...names];
    const folder = posix.join(posix.dirname(importer), '../'.repeat(Math.max(dots - 1, 0)));
    for (let count = parts.length; count >= (dots > 0 ? 0 : 1); count--) {
      const stem = parts.slice(0, count).join('/');
      const tails = [posix.join(stem, '__init__.py'), `${stem}.py`];
      const found =
        dots > 0
          ? tails.map((tail) => posix.join(folder, tail)).filter((path) => this.files.has(path))
          : tails.flatMap((tail) =>
              this.files.endingIn(tail).filter((path) => this.isOnPythonPath(path, tail, importer)),
            );
      const [path] = closestFirst(found, importer);
      const isImportedName = count > parts.length - names.length;
      if (path && !(isImportedName && this.isShadowed(path, importer)))
        return { path, names: parts.slice(count) };
    }
    return undefined;
  }

  /** A package may bind the name of one of its modules to something else, most often that module's class. */
  private isShadowed(module: string, importer: string): boolean {
    const { dir, name } = posix.parse(module.replace(/\/__init__\.py$/, ''));
    const parent = posix.join(dir, '__init__.py');
    if (parent === importer || !this.files.has(parent) || !/^\w+$/.test(name)) return false;
    return new RegExp(`^from \\S*\\b${name}\\S* import .*\\b${name}\\b`, 'm').test(
      this.files.textOrEmpty(parent),
    );
  }

  /** `app/utils/json.py` is not what `import json` means, as `app/utils` is inside a package. */
  private isOnPythonPath(path: string, tail: string, importer: string): boolean {
    const folder = path.slice(0, -tail.length);
    if (folder === this.files.root || path === importer) return path !== importer;
    const isSeen = importer.startsWith(folder) || tail.includes('/');
    return isSeen && !this.files.has(`${folder}__init__.py`);
  }

  private goFolders(from: string): (folder: string) => boolean {
    this.goModules ??= this.files.endingIn('go.mod').map((path) => {
      const name = /^module\s+"?([^\s"]+)/m.exec(this.files.textOrEmpty(path))?.[1] ?? '';
      return [name, posix.dirname(path)];
    });
    // Without a go.mod, the folder is known by the end of the import's path.
    if (this.goModules.length === 0)
      return (folder) => from.includes('/') && from.endsWith(`/${posix.basename(folder)}`);
    const folders = this.goModules
      .filter(([name]) => from === name || from.startsWith(`${name}/`))
      .map(([name, folder]) => posix.join(folder, from.slice(name.length)));
    return (folder) => folders.includes(folder);
  }

  private goName(from: string, names: readonly string[]): Target | undefined {
    const isImported = this.goFolders(from);
    const path = this.declarations('go')
      .declaring(names[0] ?? '')
      .find((one) => isImported(posix.dirname(one)));
    return path === undefined ? undefined : { path, names };
  }

  /** The first part that a file declares, where the file is named as the part before it. */
  private rustItem(importer: string, names: readonly string[]): Target | undefined {
    const [root = ''] = names;
    const isModule = (tail: string): boolean => this.files.endingIn(tail).length > 0;
    if (!/^(crate|super|self)$/.test(root) && ![`${root}.rs`, `${root}/mod.rs`].some(isModule))
      return undefined;
    for (const [index, name] of names.entries()) {
      const parent = names[index - 1];
      const isInParent = (path: string): boolean =>
        /^(crate|super|self)$/.test(parent ?? '')
          ? closeness(path, importer) > 0 || !path.includes('/')
          : `/${path}`.includes(`/${parent}.rs`) || `/${path}`.includes(`/${parent}/`);
      const found = this.declarations('rs').declaring(name).filter(isInParent);
      const isLast = index === names.length - 1 || /^[A-Z]/.test(name);
      const [path] = isLast ? closestFirst(found, importer) : [];
      if (path) return { path, names: names.slice(index) };
    }
    return undefined;
  }

  /** A name with its Java package or PHP namespace in front. */
  private qualifiedName(
    { path: importer, language }: Importer,
    names: readonly string[],
  ): Target | undefined {
    const declarations = this.declarations(language);
    for (const [index, name] of names.entries()) {
      const namespace = names.slice(0, index).join('.');
      const found = declarations
        .declaring(name)
        .filter((one) => declarations.namespaceOf(one) === namespace);
      const [path] = closestFirst(found, importer);
      if (path) return { path, names: names.slice(index) };
    }
    return undefined;
  }
}
