import { availableParallelism } from 'node:os';
import { languageOfPath, ScanPool } from '#code-analysis';
import type { FileKind } from './file-kind.js';
import { mcpClientFiles } from './mcp-files.js';
import type { ScanOptions } from './options.js';

const TIMEOUT_MS = 60_000;

function sourceCode({ language }: ScanOptions): FileKind {
  const pool = new ScanPool({ threads: availableParallelism(), timeoutMs: TIMEOUT_MS });
  return {
    claims: (path) => languageOfPath(path) !== undefined,
    scan: (path, code) => pool.scan({ code, path, language: languageOfPath(path) ?? language }),
    close: () => pool.close(),
  };
}

/** The first kind also takes standard input, and named files that no kind claims. */
export function fileKinds(options: ScanOptions): [FileKind, ...FileKind[]] {
  return [sourceCode(options), mcpClientFiles];
}
