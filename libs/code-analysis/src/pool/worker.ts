import type { FileReport } from '../conclusions/file-report.js';
import { analyse, analyseFiles } from '../engine/analyse.js';
import { inspect } from '../engine/inspect.js';
import type { Analysis, FileAnalysis, ScanRequest, SourceFile } from '../findings/finding.js';
import { Imports } from '../project/imports.js';
import { Project } from '../project/project.js';
import { startParser } from '../syntax/grammars.js';
import type { Batch } from './batches.js';
import { filesOnDisk } from './disk.js';

/** Past this many characters a thread forgets what it has parsed, so memory does not grow with the project. */
const MAX_PARSED = 12_000_000;

/** A parser that has aborted is unusable, so a failure is left unhandled, which ends the thread. */
function orEndThread<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve) => void work.then(resolve));
}

export const scan = (request: ScanRequest): Promise<Analysis> => orEndThread(analyse(request));

export const scanFiles = (files: SourceFile[]): Promise<FileAnalysis[]> =>
  orEndThread(analyseFiles(files));

let current: { scanId: string; project: Project } | undefined;

function projectFor({ scanId, allPaths, teamRules }: Batch): Project {
  const known = current?.scanId === scanId ? current.project : undefined;
  if (known && known.size < MAX_PARSED) return known;
  const files = known?.files ?? filesOnDisk(allPaths.split('\0'));
  current = {
    scanId,
    project: new Project(files, known?.imports ?? new Imports(files), teamRules),
  };
  return current.project;
}

export function scanBatch(batch: Batch): Promise<FileReport[]> {
  return orEndThread(
    startParser().then(() => batch.paths.map((path) => inspect(projectFor(batch), path))),
  );
}
