// Scans on this thread. If a scan throws, the parser's memory may be damaged, so code from others
// goes through a ScanPool, which then replaces the thread.
import { conclude } from '../conclusions/conclude.js';
import type { Analysis, FileAnalysis, ScanRequest, SourceFile } from '../findings/finding.js';
import {
  type Language,
  languageOfPath,
  languageOfScript,
  LANGUAGES,
} from '../languages/languages.js';
import { Files } from '../project/files.js';
import { Imports } from '../project/imports.js';
import { Project } from '../project/project.js';
import { detectLanguage } from '../syntax/detect.js';
import { startParser } from '../syntax/grammars.js';
import { Unreadable } from '../syntax/parse.js';
import { inspect, inspectSnippet } from './inspect.js';

function projectOf(sources: SourceFile[], teamRules?: ScanRequest['teamRules']): Project {
  const texts = new Map(sources.map(({ path, code }) => [path, code]));
  const files = new Files({ paths: [...texts.keys()], read: (path) => texts.get(path) as string });
  return new Project(files, new Imports(files), teamRules);
}

export async function analyseFiles(sources: SourceFile[]): Promise<FileAnalysis[]> {
  await startParser();
  const project = projectOf(sources);
  return conclude(
    project.files.paths.map((path) => inspect(project, path)),
    project.files,
  );
}

/** A snippet is a project of one file. */
export async function analyse({
  code,
  path = '',
  language: named,
  teamRules,
}: ScanRequest): Promise<Analysis> {
  await startParser();
  const project = projectOf([{ path, code }], teamRules);
  const languageOf = (text: string): Language => {
    const language =
      named ?? languageOfPath(path) ?? languageOfScript(text) ?? detectLanguage(text);
    if (language) return language;
    throw new Unreadable(`The language was not recognised. Name one of ${LANGUAGES.join(', ')}.`);
  };
  const [analysis] = conclude([inspectSnippet(project, path, languageOf)], project.files);
  const { language, status, notes, lines, findings, suppressed } = analysis as FileAnalysis;
  return { language, status, notes, lines, findings, suppressed };
}
