import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '#text';
import { analyse } from '../engine/analyse.js';
import { analyseFile } from '../engine/project.js';
import {
  type Analysis,
  failedAnalysis,
  type FileAnalysis,
  MAX_CODE_BYTES,
  type ScanRequest,
  type SourceFile,
} from '../findings/finding.js';

/** A parser that has aborted is unusable, so a failure is left unhandled, which ends the thread. */
export function scan(request: ScanRequest): Promise<Analysis> {
  return new Promise((resolve) => void analyse(request).then(resolve));
}

export async function scanFiles(files: SourceFile[]): Promise<FileAnalysis[]> {
  const analyses: FileAnalysis[] = [];
  for (const file of files) analyses.push(await analyseFile(file));
  return analyses;
}

export async function scanPath(path: string): Promise<FileAnalysis> {
  if (statSync(path).size <= MAX_CODE_BYTES)
    return analyseFile({ path, code: decodeText(readFileSync(path)) });
  return { ...failedAnalysis(`It is over ${MAX_CODE_BYTES} bytes.`), path, kind: 'oversized' };
}
