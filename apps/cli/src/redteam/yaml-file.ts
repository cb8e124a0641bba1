// A YAML or JSON file whose mistakes are named by their line. No message quotes a value, since it
// may be a credential.
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { ApiError, type InputClass, readInput } from '#contracts';
import { UserError } from '../checking/exit.js';
import { readText } from '../checking/read.js';
import { plain } from '../checking/terminal.js';

const MAX_BYTES = 1024 * 1024;
const MAX_PROBLEMS = 10;

export type Path = PropertyKey[];

interface Problem {
  path: Path;
  message: string;
  /** The key below `path` whose line is meant. */
  key?: string;
}

export class YamlFile {
  private constructor(
    readonly path: string,
    private readonly document: Document,
    private readonly lines: LineCounter,
  ) {}

  static async read(path: string): Promise<YamlFile> {
    const text = await readText(path, MAX_BYTES).catch((error: Error) => {
      throw new UserError(`Cannot read ${path}: ${error.message}`);
    });
    const lineCounter = new LineCounter();
    const options = { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' as const };
    const document = parseDocument(text, options);
    const [error] = document.errors;
    const file = new YamlFile(path, document, lineCounter);
    if (error) {
      const cause = error.message.replace(/[:;] .*/s, '');
      const hint = error.code === 'BAD_DQ_ESCAPE' ? ' Put a pattern in single quotes.' : '';
      throw file.mistakeAt(error.pos[0], `this is not valid YAML. ${cause}.${hint}`);
    }
    file.assertNoNumberIsLost();
    return file;
  }

  /** YAML reads `Where is order #1042?` as `Where is order` and a comment. */
  private assertNoNumberIsLost(): void {
    visit(this.document, {
      Scalar: (_, { type, comment, range }) => {
        if (type !== 'PLAIN' || !/^\d/.test(comment ?? '')) return;
        throw this.mistakeAt(range?.[0] ?? 0, '# starts a comment. Put the text in quotes.');
      },
    });
  }

  private mistakeAt(offset: number, message: string): UserError {
    return new UserError(
      plain(`${this.path}, line ${this.lines.linePos(offset).line}: ${message}`),
    );
  }

  content(): unknown {
    try {
      return this.document.toJS();
    } catch {
      throw new UserError(
        `${this.path} has an alias that cannot be resolved. Quote a value that starts with *.`,
      );
    }
  }

  /** That of the last step of the path that is in the file. */
  lineOf(path: Path): number {
    let node: unknown = this.document.contents;
    let place = node;
    for (const step of path) {
      if (isSeq(node)) place = node = node.items[Number(step)];
      else if (isMap(node) && typeof step === 'string') {
        const pair = node.items.find(({ key }) => isScalar(key) && String(key.value) === step);
        if (!pair) break;
        [place, node] = [pair.key, pair.value];
      }
    }
    return isNode(place) ? this.lines.linePos(place.range?.[0] ?? 0).line : 1;
  }

  mistake(...problems: Problem[]): UserError {
    const lines = problems.slice(0, MAX_PROBLEMS).map(({ path, message, key }) => {
      const name = path.filter((step) => typeof step === 'string').join('.') || 'the file';
      return plain(
        `${this.path}, line ${this.lineOf(key ? [...path, key] : path)}: ${name} ${message}.`,
      );
    });
    return new UserError(lines.join('\n'));
  }

  parse<T>(schema: z.ZodType<T>, value: unknown, at: Path = []): T {
    const { data, error } = schema.safeParse(value);
    if (!error) return data;
    throw this.mistake(
      ...error.issues.map((issue) => ({
        path: [...at, ...issue.path],
        message: issue.message,
        key: issue.code === 'unrecognized_keys' ? issue.keys[0] : undefined,
      })),
    );
  }

  /** Runs one of the API's own checks on the part of the file at a path. */
  checked<T>(at: Path, check: () => T): T {
    try {
      return check();
    } catch (error) {
      if (!(error instanceof ApiError) || !error.details.errors) throw error;
      const pathOf = (field: string): Path => [
        ...at,
        ...field.replace(/^connection\./, '').split('.'),
      ];
      throw this.mistake(
        ...error.details.errors.map(({ field, message }) => ({ path: pathOf(field), message })),
      );
    }
  }

  input<T extends object>(type: InputClass<T>, value: object, at: Path): T {
    return this.checked(at, () => readInput(type, value));
  }
}
