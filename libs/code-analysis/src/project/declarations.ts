// Which files may declare a name, for the languages whose names are not tied to a path. Patterns
// only nominate the files, which spares parsing all of them. What a file declares is then read.
import { posix } from 'node:path';
import { type Language, languageOfPath } from '../languages/languages.js';
import { addTo, type Files } from './files.js';
import { isTestCode, isVendoredPath } from './not-own-code.js';

interface Patterns {
  /** Its first group that matches is a declared name. */
  names: RegExp;
  namespace?: RegExp;
  /** A type, and then the text that names what it implements. */
  parents?: RegExp;
}

const PATTERNS: Partial<Record<Language, Patterns>> = {
  java: {
    names: /\b(?:class|interface|enum|record) +([A-Z]\w*)/g,
    namespace: /^package +([\w.]+)/m,
    parents: /\bclass +(\w+)([^{;]{0,300})\{/g,
  },
  cs: {
    names: /\b(?:class|interface|struct|record) +([A-Z]\w*)/g,
    parents: /\bclass +(\w+)(?:\([^{]{0,1000}?\))?\s*:([^{;]{0,300})\{/g,
  },
  php: {
    names: /^[ \t]*(?:(?:final |abstract |readonly )*(?:class|trait) +(\w+)|function +(\w+))/gm,
    namespace: /^(?:<\?php )?namespace +([\w\\]+)/m,
    parents: /\bclass +(\w+)([^{;]{0,300})\{/g,
  },
  rb: { names: /^[ \t]*(?:class|module) +(?:\w+::)*([A-Z]\w*)/gm },
  go: {
    names: /^(?:func \(\w* ?\*?(\w+)|(?:func|type|var|const) (\w+)|\t([A-Z]\w*) +=)/gm,
    parents: /^func \(\w* ?\*?(\w+)[^)]{0,60}\) (\w+)/gm,
  },
  rs: {
    names:
      /^(?:pub(?:\(\w+\))? )?(?:async )?(?:fn|struct|const|static) (\w+)|^impl(?:.{1,80} for)? (\w+)/gm,
    parents: /^impl (?=\w+ for (\w+))(\w+)/gm,
  },
  // Imports say where these languages' names are. Their classes are listed for injected services.
  js: { names: /\bclass +([A-Z]\w*)/g },
  ts: { names: /\bclass +([A-Z]\w*)/g, parents: /\bclass +(\w+)([^{;]{0,300})\{/g },
  py: { names: /^class +([A-Z]\w*)/gm, parents: /^class +(\w+)(\([^)]{0,300})/gm },
};

export interface Implementation {
  path: string;
  name: string;
}

export class Declarations {
  private readonly paths = new Map<string, string[]>();
  private readonly namespaces = new Map<string, string>();
  private readonly children = new Map<string, Implementation[]>();

  constructor(files: Files, language: Language) {
    for (const path of files.paths) {
      const inner = path.slice(files.root.length);
      if (languageOfPath(path) !== language || isVendoredPath(inner)) continue;
      const text = files.textOrEmpty(path);
      if (!isTestCode(inner, text)) this.add(path, text, PATTERNS[language]);
    }
  }

  declaring(name: string): string[] {
    return this.paths.get(name) ?? [];
  }

  inFolder(name: string, folder: string): string[] {
    return this.declaring(name).filter((path) => posix.dirname(path) === folder);
  }

  namespaceOf(path: string): string {
    return this.namespaces.get(path) ?? '';
  }

  /** The types that extend or implement a type. In Go, the types that have a method of this name. */
  implementing(name: string): Implementation[] {
    return this.children.get(name) ?? [];
  }

  private add(path: string, text: string, patterns: Patterns | undefined): void {
    if (!patterns) return;
    const names = [...text.matchAll(patterns.names)].map((found) => found.slice(1).find(Boolean));
    for (const name of new Set(names)) if (name) addTo(this.paths, copyOf(name), path);
    const namespace = patterns.namespace?.exec(text)?.[1];
    if (namespace) this.namespaces.set(path, copyOf(namespace).replaceAll('\\', '.'));
    for (const [, name = '', parents = ''] of patterns.parents
      ? text.matchAll(patterns.parents)
      : []) {
      for (const parent of parents.replaceAll(/<[^>]*>/g, '').match(/\b[A-Z]\w*/g) ?? [])
        addTo(this.children, copyOf(parent), { path, name: copyOf(name) });
    }
  }
}

/** A piece of a string keeps the whole of it in memory. */
const copyOf = (piece: string): string => Buffer.from(piece).toString();
