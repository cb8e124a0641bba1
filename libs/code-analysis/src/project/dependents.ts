// Which files may use a file. It goes by their text, since parsing them all is what it is there to spare.
import { posix } from 'node:path';
import { familyOf, languageOfPath } from '../languages/languages.js';
import type { Files } from './files.js';
import { JavaScriptImports } from './javascript-imports.js';

const SPECIFIER = /(?:from|require|import)\s*\(?\s*["']([^"'\n]{1,200})["']/g;
const DECLARED =
  /\b(?:class|interface|struct|trait|module|record) +(?:\w+::)*([A-Z]\w*)|^(?:func (?:\([^)]*\) )?|function |(?:pub )?(?:async )?fn )(\w+)|\b(?:implements|extends|:) +(I?[A-Z]\w*(?:Service|Repository|Dao|Interface))\b/gm;

const familyAt = (path: string): string | undefined => {
  const language = languageOfPath(path);
  return language && familyOf(language);
};

export class Dependents {
  private readonly javaScript: JavaScriptImports;
  private readonly texts = new Map<string, string>();

  constructor(private readonly files: Files) {
    this.javaScript = new JavaScriptImports(files);
  }

  of(paths: string[]): string[] {
    const families = [...new Set(paths.map(familyAt))].filter(Boolean);
    return families.flatMap((family) => {
      const used = paths.filter((path) => familyAt(path) === family);
      const uses = family === 'js' ? this.importsOneOf(used) : this.namesOneOf(used);
      return this.files.paths.filter((path) => familyAt(path) === family && uses(path));
    });
  }

  private text(path: string): string {
    const text = this.texts.get(path) ?? this.files.textOrEmpty(path);
    this.texts.set(path, text);
    return text;
  }

  private importsOneOf(paths: string[]): (importer: string) => boolean {
    const wanted = new Set<string | undefined>(paths);
    const imports = (importer: string): boolean =>
      [...this.text(importer).matchAll(SPECIFIER)].some(([, specifier = '']) =>
        wanted.has(this.javaScript.resolve(importer, specifier)),
      );
    // A file that only gathers others' exports stands for them.
    for (const path of paths) {
      const gatherer = ['index.ts', 'index.js']
        .map((name) => this.files.above(path, name))
        .find(Boolean);
      if (gatherer && /^export .* from /m.test(this.text(gatherer)) && imports(gatherer))
        wanted.add(gatherer);
    }
    return imports;
  }

  private namesOneOf(paths: string[]): (user: string) => boolean {
    const names = new Set(paths.flatMap((path) => this.namesIn(path)));
    return (user) => {
      const text = this.text(user);
      const searched = user.endsWith('.py')
        ? text.match(/^[ \t]*(import|from) (.*\([^)]*|.*)/gm)?.join('\n')
        : text;
      return (searched?.match(/\w+/g) ?? []).some((word) => names.has(word));
    };
  }

  private namesIn(path: string): string[] {
    const { name, dir } = posix.parse(path);
    const declared = [...this.text(path).matchAll(DECLARED)].flatMap((found) =>
      found.slice(1).filter(Boolean),
    );
    return path.endsWith('.py')
      ? [name === '__init__' ? posix.basename(dir) : name, ...declared]
      : declared;
  }
}
