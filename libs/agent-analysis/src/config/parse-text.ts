import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { BadConfig } from './server.js';

export interface ConfigFile {
  value: unknown;
  /** The line that names what lies at these keys, or 1 if it is not found. */
  lineOf(keys: string[]): number;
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
  return {
    value: tree ? getNodeValue(tree) : {},
    lineOf: (keys) => lineAt(text, (tree && findNodeAtLocation(tree, keys)?.parent?.offset) ?? 0),
  };
}

/** The parser gives no places, so a table is sought by its header, or by its key under another's. */
function tomlLineOf(text: string, keys: string[]): number {
  const bare = (some: string): string => some.replace(/[ \t"']/g, '');
  const lines = bare(text).split('\n');
  const [path, name] = [bare(keys.join('.')), bare(keys.at(-1) ?? '')];
  const starts = [`[${path}]`, `[${path}.`, `${path}.`, `${path}=`, `${name}={`, `${name}.`];
  const found = starts.map((start) => lines.findIndex((line) => line.startsWith(start)));
  return (found.find((index) => index >= 0) ?? 0) + 1;
}

/** Reads a client file: JSON with comments and trailing commas, or Codex's TOML. */
export function parseConfigText(saved: string): ConfigFile {
  const text = saved
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FENCED, '$1\n$2');
  try {
    if (/^\s*[{/]/.test(text)) return readJson(text);
    return { value: parseToml(text), lineOf: (keys) => tomlLineOf(text, keys) };
  } catch (error) {
    if (error instanceof RangeError) throw new BadConfig('', 'is nested too deeply');
    // The parser's own message quotes the line, which may hold a secret.
    if (error instanceof TomlError) {
      throw new BadConfig('', `is neither JSON nor valid TOML: see line ${error.line}`);
    }
    throw error;
  }
}
