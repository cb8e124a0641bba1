// Secrets that were committed once, and that every clone therefore still holds.
import { createHash } from 'node:crypto';
import { basename, dirname, resolve } from 'node:path';
import { type FileAnalysis, type Finding, leaksIn, MAX_CODE_BYTES } from '#code-analysis';
import { isAtLeast } from '#scoring';
import { UserError } from '../checking/exit.js';
import {
  DEPENDENCY_FOLDERS,
  excluding,
  isFolderNamed,
  slashed,
  STANDARD_INPUT,
} from '../checking/files.js';
import { readText } from '../checking/read.js';
import { count } from '../checking/terminal.js';
import { applySwitches, type Config } from './config.js';
import { isShallow, logOfPatches, repositoryOf } from './git.js';
import type { ScanOptions } from './options.js';
import { type Hunk, hunksOf } from './patches.js';

export interface History {
  /** One for each finding, which names its commit. */
  files: FileAnalysis[];
  notes: string[];
}

type Past = Finding & { path: string; commit: string };

/** A key is known by its start, however it is wrapped or escaped. */
const identityOf = (secret: string): string =>
  secret.replace(/\\+[nr]|[^\w]/g, '').slice(0, 200) || secret;

class Search {
  /** Commits come oldest first, so a secret stays with the first that has it at its worst. */
  readonly bySecret = new Map<string, Past>();
  readonly cutFiles = new Set<string>();

  read(hunk: Hunk, path: string): void {
    const { commit, firstLine, lines, isAdded, isCut } = hunk;
    const text = isAdded.includes(true) ? lines.join('\n') : '';
    if (text.includes('\0')) return;
    if (isCut) this.cutFiles.add(path);
    for (const { finding, secrets } of leaksIn(text, hunk.path)) {
      if (!isAdded.slice(finding.line - 1, finding.end_line).includes(true)) continue;
      const [line, end_line] = [finding.line + firstLine - 1, finding.end_line + firstLine - 1];
      const place = [finding.rule_id, commit, path, line].join('\n');
      const fingerprint = createHash('sha256').update(place).digest('hex').slice(0, 32);
      const past = { ...finding, line, end_line, fingerprint, path, commit };
      for (const secret of secrets.map(identityOf)) {
        const earlier = this.bySecret.get(secret);
        if (!earlier || !isAtLeast(earlier.severity, past.severity))
          this.bySecret.set(secret, past);
      }
    }
  }

  /** Drops what the scan of today's files reports as gravely, or was told to ignore. */
  async forget({ path, findings, suppressed }: FileAnalysis): Promise<void> {
    const known = [...findings, ...suppressed].filter(({ category }) => category === 'secrets');
    if (known.length === 0 || path === STANDARD_INPUT) return;
    const byLine = new Map(known.toReversed().map((one) => [one.line, one]));
    const text = (await readText(path, MAX_CODE_BYTES)).replace(/\r\n?/g, '\n');
    for (const { finding, secrets } of leaksIn(text, basename(path))) {
      const today = byLine.get(finding.line);
      for (const secret of today ? secrets.map(identityOf) : []) {
        const past = this.bySecret.get(secret);
        if (past && today && (past.path === path || isAtLeast(today.severity, past.severity)))
          this.bySecret.delete(secret);
      }
    }
  }
}

/** The names to ask git about, by the folder to ask in. */
function byFolder(paths: string[]): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const path of paths) {
    if (path === STANDARD_INPUT)
      throw new UserError('--history cannot be used with standard input.');
    const [folder, name] = isFolderNamed(path)
      ? [resolve(path), '.']
      : [resolve(dirname(path)), basename(path)];
    if (!repositoryOf(folder))
      throw new UserError(`--history needs a git repository, and ${folder} is in none.`);
    names.set(folder, [...(names.get(folder) ?? []), name]);
  }
  return names;
}

function asFile({ path, ...finding }: Past): FileAnalysis {
  const remediation = `Revoke it, as every clone still has it. ${finding.remediation}`;
  const findings = [{ ...finding, remediation }];
  return {
    path,
    kind: 'text',
    language: null,
    status: 'complete',
    notes: [],
    lines: 0,
    findings,
    suppressed: [],
  };
}

/** Checks its arguments at once. The function that it returns searches, given today's findings. */
export function historyOf(
  paths: string[],
  { exclude, since }: ScanOptions,
  config: Config,
): (today: FileAnalysis[]) => Promise<History> {
  const folders = byFolder(paths);
  return async (today) => {
    const search = new Search();
    for (const [folder, names] of folders) {
      const isExcluded = excluding([...exclude, ...DEPENDENCY_FOLDERS], [process.cwd(), folder]);
      for await (const hunk of hunksOf(logOfPatches(folder, names, since))) {
        const path = resolve(folder, hunk.path);
        if (hunk.lines.length > 0 && !isExcluded(path, false) && !config.isExcluded(path, false))
          search.read(hunk, slashed(process.cwd(), path));
      }
    }
    for (const file of today) await search.forget(file);
    const notes = [];
    if ([...folders.keys()].some(isShallow))
      notes.push(
        'The clone is shallow, so only part of the history was searched. `git fetch --unshallow` gets the rest.',
      );
    if (search.cutFiles.size > 0)
      notes.push(
        `In the history of ${count(search.cutFiles.size, 'file')}, a line over 1 MiB was not searched to its end.`,
      );
    const files = [...new Set(search.bySecret.values())].map((past) =>
      applySwitches(asFile(past), config),
    );
    return { files, notes };
  };
}
