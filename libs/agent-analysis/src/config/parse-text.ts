import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { BadConfig } from './server.js';

export interface ConfigFile {
  value: unknown;
  /** The line that names what lies at these keys, or 1 if it is not found. */
  lineOf: (keys: string[]) => number;
  lastLineOf: (keys: string[]) => number;
}

/** A file as it is pasted from a README. */
const FENCED = /^(\s*)```.*\n([^]*)```\s*$/;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function readJson(text: string): ConfigFile {
  const errors: ParseError[] = [];
  // Unlike `parse`, a tree keeps a key named __proto__, under which text could hide.
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const where = `${printParseErrorCode(first.error)} on line ${lineAt(text, first.offset)}`;
    throw new BadConfig('', `is not valid JSON: ${where}`);
  }
  const nodeAt = (keys: string[]): Node | undefined => tree && findNodeAtLocation(tree, keys);
  return {
    value: tree ? getNodeValue(tree) : {},
    lineOf: (keys) => lineAt(text, nodeAt(keys)?.parent?.offset ?? 0),
    lastLineOf: (keys) => lineAt(text, (nodeAt(keys)?.offset ?? 0) + (nodeAt(keys)?.length ?? 0)),
  };
}

/** The parser gives no places, so a table is sought by its header, or by its key under another's. */
function readToml(text: string): ConfigFile {
  const bare = (some: string): string => some.replace(/[ \t"']/g, '');
  const lines = bare(text).split('\n');
  const lineOf = (keys: string[]): number => {
    const [path, name] = [bare(keys.join('.')), bare(keys.at(-1) ?? '')];
    const starts = [`[${path}]`, `[${path}.`, `${path}.`, `${path}=`, `${name}={`, `${name}.`];
    const found = starts.map((start) => lines.findIndex((line) => line.startsWith(start)));
    return (found.find((index) => index >= 0) ?? 0) + 1;
  };
  const lastLineOf = (keys: string[]): number => {
    const [first, inner] = [lineOf(keys), `[${bare(keys.join('.'))}.`];
    const next = lines.findIndex(
      (line, at) => at >= first && line[0] === '[' && !line.startsWith(inner),
    );
    return next < 0 ? lines.length : next;
  };
  return { value: parseToml(text), lineOf, lastLineOf };
}

/** Reads a client file: JSON with comments and trailing commas, or Codex's TOML. */
export function parseConfigText(saved: string): ConfigFile {
  const text = saved
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FENCED, '$1\n$2');
  try {
    return /^\s*[{/]/.test(text) ? readJson(text) : readToml(text);
  } catch (error) {
    if (error instanceof RangeError) throw new BadConfig('', 'is nested too deeply');
    // The parser's own message quotes the line, which may hold a secret.
    if (error instanceof TomlError) {
      throw new BadConfig('', `is neither JSON nor valid TOML: see line ${error.line}`);
    }
    throw error;
  }
}
