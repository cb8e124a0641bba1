import type { Span } from '../ir/ir.js';
import { type Language, languageOfPath } from '../languages/languages.js';
import { libraryOf } from '../libraries/index.js';
import type { Library } from '../libraries/library.js';
import type { TeamRules } from '../libraries/team-rules.js';
import { Unreadable } from '../syntax/parse.js';
import type { Files } from './files.js';
import type { Imports } from './imports.js';
import { type Code, Unit } from './unit.js';

/** Room between two files' offsets, for the wrapper that a fragment is parsed in. */
const GAP = 1000;

export function isBeyondParsing(error: unknown): error is Error {
  const isTooDeep = error instanceof RangeError && error.message.includes('call stack');
  return isTooDeep || error instanceof Unreadable;
}

/** The files of a project that have been parsed so far. Each is parsed when it is first needed. */
export class Project {
  /** In the order of their offsets. */
  private readonly units: Unit[] = [];
  private readonly byPath = new Map<string, Unit | undefined>();
  private readonly libraries = new Map<Language, Library>();
  /** How many characters have been parsed. */
  size = GAP;

  constructor(
    readonly files: Files,
    readonly imports: Imports,
    private readonly teamRules?: TeamRules,
  ) {}

  /** Throws if the code cannot be parsed. */
  open(path: string, fileText: string, code: Code): Unit {
    const isWhole = code.text === fileText;
    const known = isWhole ? this.byPath.get(path) : undefined;
    if (known) return known;
    const base = this.size;
    this.size += code.text.length + GAP;
    const unit = new Unit(path, base, fileText, code);
    this.units.push(unit);
    if (isWhole) this.byPath.set(path, unit);
    return unit;
  }

  /** A file that another one imports. Its own analysis reports why it cannot be parsed. */
  imported(path: string): Unit | undefined {
    const language = languageOfPath(path);
    if (this.byPath.has(path) || !language) return this.byPath.get(path);
    this.byPath.set(path, undefined);
    try {
      const text = this.files.textOrEmpty(path);
      return text === '' ? undefined : this.open(path, text, { text, language });
    } catch (error) {
      if (isBeyondParsing(error)) return undefined;
      throw error;
    }
  }

  /** A span that stands for no text, as that of a missing node, has no file. */
  unitAt({ start }: Span): Unit | undefined {
    let [low, high] = [-1, this.units.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.units[middle]?.base ?? 0) - GAP / 2 <= start) low = middle;
      else high = middle - 1;
    }
    return this.units[low];
  }

  libraryOf(language: Language): Library {
    const library = this.libraries.get(language) ?? libraryOf(language, this.teamRules);
    this.libraries.set(language, library);
    return library;
  }
}
