// Hands the files to the engine's threads, and adds the checks that the engine does not have.
import { closeSync, openSync, readSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import {
  failedAnalysis,
  type FileAnalysis,
  type Language,
  languageOfPath,
  MAX_CODE_BYTES,
  ScanPool,
} from '#code-analysis';
import { decodeText } from '#text';
import { agentFileKinds } from '../agents/names.js';
import { Progress } from '../checking/progress.js';
import { readText } from '../checking/read.js';
import { applySwitches, type Config } from './config.js';

const TIMEOUT_MS = 60_000;
const SAMPLE_BYTES = 8192;

function startsAsBinary(path: string): boolean {
  const [sample, descriptor] = [Buffer.alloc(SAMPLE_BYTES), openSync(path, 'r')];
  readSync(descriptor, sample);
  closeSync(descriptor);
  return decodeText(sample).includes('\0');
}

function completed(file: FileAnalysis): FileAnalysis {
  if (file.kind === 'oversized') {
    // A large image is no gap in the scan, as large text is.
    const isBinary = !languageOfPath(file.path) && startsAsBinary(file.path);
    return isBinary ? { ...file, kind: 'binary', status: 'complete', notes: [] } : file;
  }
  return file;
}

export class Analyser {
  private readonly pool = new ScanPool({ threads: availableParallelism(), timeoutMs: TIMEOUT_MS });

  constructor(
    private readonly config: Config,
    private readonly advisories?: string,
  ) {}

  /** `changed` is the part of the project to report on, if that is not all of it. */
  async project(paths: string[], changed?: string[]): Promise<FileAnalysis[]> {
    if ((changed ?? paths).length === 0) return [];
    const progress = process.stderr.isTTY ? new Progress() : undefined;
    const files = await this.pool.scanProject(
      { paths, changed, teamRules: this.config.teamRules },
      (done, total) => progress?.show(() => `Scanning: ${done} of ${total}`),
    );
    progress?.clear();
    return (await this.withAgentChecks(files.map(completed), paths)).map((file) =>
      applySwitches(file, this.config),
    );
  }

  /** For standard input, and for a file whose name does not tell its language. */
  async snippet(path: string, language: Language | undefined): Promise<FileAnalysis> {
    const { teamRules } = this.config;
    const analysis = await readText(path, MAX_CODE_BYTES).then(
      (code) => this.pool.scan({ code, path, language, teamRules }),
      ({ message }: Error) => failedAnalysis(message),
    );
    return applySwitches({ ...analysis, path, kind: 'code' }, this.config);
  }

  /** A named file with no extension is taken as code if all of it parses as one language. */
  async detected(file: FileAnalysis): Promise<FileAnalysis> {
    if (file.kind !== 'text' || basename(file.path).includes('.')) return file;
    const asCode = await this.snippet(file.path, undefined);
    return asCode.status === 'complete' ? asCode : file;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async withAgentChecks(files: FileAnalysis[], paths: string[]): Promise<FileAnalysis[]> {
    const kindOf = agentFileKinds(paths);
    if (!files.some(({ path }) => kindOf(path))) return files;
    return (await import('../agents/agent-files.js')).checkAgentFiles(
      files,
      kindOf,
      this.advisories,
    );
  }
}
