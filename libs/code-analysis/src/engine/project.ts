import { checkConfiguration, isConfiguration } from '../configuration/index.js';
import { findSecrets } from '../secrets/index.js';
import { describe } from '../findings/describe.js';
import type { FileAnalysis, SourceFile } from '../findings/finding.js';
import { Lines } from '../findings/lines.js';
import { languageOfPath } from '../languages/languages.js';
import { analyse } from './analyse.js';

export async function analyseFile({ path, code }: SourceFile): Promise<FileAnalysis> {
  if (languageOfPath(path)) return { ...(await analyse({ path, code })), path, kind: 'code' };
  const blank = { path, language: null, notes: [], lines: 0, findings: [], suppressed: [] };
  if (code.includes('\0')) return { ...blank, status: 'complete', kind: 'binary' };
  const lines = new Lines(code.replace(/\r\n?/g, '\n'));
  const checked = isConfiguration(path) ? checkConfiguration(path, lines.text) : undefined;
  const matches = [...(checked?.matches ?? []), ...findSecrets(lines.text, path)];
  return {
    ...blank,
    kind: checked ? 'configuration' : 'text',
    status: checked?.notes.length ? 'partial' : 'complete',
    notes: checked?.notes ?? [],
    lines: lines.count,
    findings: describe(matches, lines, undefined, path),
  };
}
