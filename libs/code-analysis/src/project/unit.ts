import { Lines } from '../findings/lines.js';
import type { FunctionNode, Node, Span } from '../ir/ir.js';
import { walk } from '../ir/walk.js';
import type { Language } from '../languages/languages.js';
import { FRONT_ENDS } from '../lower/index.js';
import { findEntries, type Input } from '../routes/entries.js';
import { findRoutes, type Route } from '../routes/routes.js';
import { parse, type Parsed } from '../syntax/parse.js';

/** The program in a file. In a notebook or a page, that is only a part of its text. */
export interface Code {
  text: string;
  language: Language;
  offsetInFile?: (offset: number) => number;
}

/** A file's code, parsed and lowered. Its offsets start at `base`. */
export class Unit {
  readonly language: Language;
  readonly lines: Lines;
  readonly program: Node;
  readonly routes: ReadonlyMap<FunctionNode, Route>;
  readonly entries: ReadonlyMap<FunctionNode, Input[]>;
  /** Names that are assigned more than once, whose value elsewhere is not known. */
  readonly reassigned: ReadonlySet<string>;
  /** As offsets in the file. */
  readonly comments: Span[];
  /** What could not be read. */
  readonly notes: string[];
  private readonly offsetInFile: Code['offsetInFile'];

  constructor(
    readonly path: string,
    readonly base: number,
    fileText: string,
    { text, language, offsetInFile }: Code,
  ) {
    const parsed = parse({ text, base }, language);
    this.language = language;
    this.offsetInFile = offsetInFile;
    this.lines = new Lines(fileText);
    this.program = FRONT_ENDS[language](parsed.root);
    this.routes = findRoutes(this.program, language);
    this.entries = findEntries(this.program, language, path);
    this.reassigned = reassignedNames(this.program);
    this.comments = parsed.comments.map((comment) => this.inFile(comment));
    this.notes = this.gapsIn(parsed);
  }

  inFile({ start, end }: Span): Span {
    const convert = (offset: number): number =>
      this.offsetInFile?.(offset - this.base) ?? offset - this.base;
    return { start: convert(start), end: convert(end) };
  }

  lineOf(span: Span): number {
    return this.lines.position(this.inFile(span).start).line;
  }

  private gapsIn({ errors, skipped }: Parsed): string[] {
    const numbers = [...new Set(errors.map((error) => this.lineOf(error)))];
    const shown = numbers.slice(0, 5).join(', ') + (numbers.length > 5 ? ' and more' : '');
    return [
      ...(numbers.length > 0 ? [`The code could not be fully parsed, at line ${shown}.`] : []),
      ...skipped.map((language) => `A block in another language (${language}) was left out.`),
    ];
  }
}

function reassignedNames(program: Node): Set<string> {
  const [seen, again] = [new Set<string>(), new Set<string>()];
  walk(program, (node) => {
    if (node.kind !== 'assign' || !('name' in node.target)) return;
    const { name, kind } = node.target;
    // An object's member may have been given its first value in a literal.
    (seen.has(name) || kind === 'member' ? again : seen).add(name);
  });
  return again;
}
