import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { workerData } from 'node:worker_threads';
import { Language as Grammar, Parser } from 'web-tree-sitter';

export type GrammarName =
  | 'javascript'
  | 'typescript'
  | 'tsx'
  | 'python'
  | 'go'
  | 'java'
  | 'php'
  | 'ruby'
  | 'c-sharp'
  | 'rust';

const parsers = new Map<GrammarName, Parser>();
let runtime: Promise<void> | undefined;

/** Node has it, and its types are only among the browser's. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => object;
  Module: new (bytes: Uint8Array) => object;
};

const PAGES_PER_MB = 16;

/** Left alone, the parser takes 2 GB for 30 KB of `b<b<b<`, each of which may open a generic type. */
function startRuntime(): Promise<void> {
  const { parserMemoryMb = 256 } = (workerData ?? {}) as { parserMemoryMb?: number };
  const wasmMemory = new WebAssembly.Memory({
    initial: 32 * PAGES_PER_MB,
    maximum: parserMemoryMb * PAGES_PER_MB,
  });
  return Parser.init({ wasmMemory, printErr: () => undefined });
}

/** Must have ended before anything is parsed. Parsing itself never waits, as imports are read on demand. */
export function startParser(): Promise<void> {
  return (runtime ??= startRuntime());
}

function load(name: GrammarName): Parser {
  const file = `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
  const bytes = readFileSync(createRequire(import.meta.url).resolve(file));
  return new Parser().setLanguage(Grammar.loadSync(new WebAssembly.Module(bytes)));
}

export function parserFor(name: GrammarName): Parser {
  const parser = parsers.get(name) ?? load(name);
  parsers.set(name, parser);
  return parser;
}
