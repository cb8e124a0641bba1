// Everything that is done with one file. Other files are read as far as it needs them.
import { AppReader } from '../app/app-reader.js';
import { allFacts } from '../app/facts.js';
import { temperedInDevelopment } from '../checks/development.js';
import { temperedByOptIn } from '../checks/opt-in.js';
import { checkShapes } from '../checks/shapes.js';
import { type FileReport, unread } from '../conclusions/file-report.js';
import { checkConfiguration, isConfiguration } from '../configuration/index.js';
import type { FileKind } from '../findings/finding.js';
import { Lines } from '../findings/lines.js';
import type { Placed } from '../findings/placed.js';
import { findSuppressions, lineComments } from '../findings/suppressions.js';
import { followData } from '../flow/index.js';
import { type Language, languageOfPath, languageOfScript } from '../languages/languages.js';
import { NotRead } from '../project/files.js';
import { isTestCode, isVendored } from '../project/not-own-code.js';
import { foreignKernelOf, notebookCode } from '../project/notebook.js';
import { placed } from '../project/placing.js';
import { isBeyondParsing, type Project } from '../project/project.js';
import type { Code } from '../project/unit.js';
import { checkRegexes } from '../regexes/index.js';
import type { Match } from '../rules/match.js';
import { findSecrets } from '../secrets/index.js';
import { Unreadable } from '../syntax/parse.js';
import { type Dialect, dialectOf } from '../templates/dialects.js';
import { readTemplate } from '../templates/template.js';

type Part = Partial<FileReport>;

const inFile = (path: string, matches: Match[]): Placed[] =>
  matches.map(({ rule, at, isWeak, severity, secret }) => ({
    rule,
    path,
    at,
    isWeak,
    severity,
    secret,
  }));

function followCode(project: Project, path: string, text: string, code: Code): Part {
  if (text.includes('\0')) throw new Unreadable('This is binary data or UTF-16, not source code.');
  const unit = project.open(path, text, code);
  const reader = new AppReader(project, unit);
  const { matches, effects, isComplete } = followData(project, unit, reader);
  const regexes = checkRegexes(unit.program, code.language, code.text);
  const notes = [...unit.notes, ...regexes.notes];
  if (!isComplete) notes.push('The code was too intricate to follow to its end.');
  return {
    language: code.language,
    notes,
    matches: [
      ...temperedInDevelopment(temperedByOptIn(matches, unit.program), unit.program),
      ...regexes.matches,
      ...checkShapes(unit.program, code.text, project.files.role(path)),
    ].flatMap((match) => placed(project, match) ?? []),
    suppressions: findSuppressions(unit.comments, unit.lines),
    facts: reader.finish(effects),
    needsCallers: effects.some(({ taint }) => taint?.origin === 'parameter'),
  };
}

/** `codeOf` throws if it finds no code to read. */
function inspectCode(project: Project, path: string, text: string, codeOf: () => Code): Part {
  let code: Code | undefined;
  try {
    code = codeOf();
    return followCode(project, path, text, code);
  } catch (error) {
    if (!isBeyondParsing(error)) throw error;
    const note = error instanceof RangeError ? 'The code is nested too deeply.' : error.message;
    return { language: code?.language ?? null, status: 'failed', notes: [note] };
  }
}

function inspectTemplate(project: Project, path: string, text: string, dialect: Dialect): Part {
  const { outputs, programs, notes } = readTemplate(path, text, dialect);
  const parts = programs.map((code) => inspectCode(project, path, text, () => code));
  return {
    outputs,
    notes: [...notes, ...parts.flatMap((part) => part.notes ?? [])],
    matches: parts.flatMap(({ matches = [] }) => matches),
    facts: allFacts(parts.flatMap(({ facts }) => facts ?? [])),
  };
}

/** A file that is scanned alone is read, whatever its name says. */
function kindOfCode({ files }: Project, path: string, lines: Lines, own: FileKind): FileKind {
  if (files.paths.length === 1) return own;
  const inner = path.slice(files.root.length);
  if (isTestCode(inner, lines.text)) return 'test';
  return isVendored(inner, lines.text, lines.count) ? 'vendored' : own;
}

function reportOf(path: string, kind: FileKind, lines: Lines, part: Part): FileReport {
  const secrets = kind === 'binary' ? [] : inFile(path, findSecrets(lines.text, path));
  return {
    ...{ path, kind, language: null, notes: [], lines: kind === 'binary' ? 0 : lines.count },
    status: part.notes?.length ? 'partial' : 'complete',
    suppressions: part.suppressions ?? findSuppressions(lineComments(lines), lines),
    ...part,
    matches: [...(part.matches ?? []), ...secrets],
  };
}

/** Code that was pasted, whatever its name. */
export function inspectSnippet(
  project: Project,
  path: string,
  languageOf: (text: string) => Language,
): FileReport {
  const text = project.files.text(path);
  const part = inspectCode(project, path, text, () => ({ text, language: languageOf(text) }));
  return reportOf(path, 'code', new Lines(text), part);
}

function inspectText(project: Project, path: string, text: string): FileReport {
  const lines = new Lines(text);
  const language = languageOfPath(path) ?? languageOfScript(text);
  // A PHP archive starts like a script.
  if (!languageOfPath(path) && text.includes('\0')) return reportOf(path, 'binary', lines, {});
  const isNotebook = /\.ipynb$/i.test(path);
  const otherLanguage = isNotebook ? foreignKernelOf(text) : undefined;
  if (otherLanguage) return reportOf(path, 'text', lines, { otherLanguage });
  const dialect = dialectOf(path, text);
  if (dialect ?? language ?? isNotebook) {
    const kind = kindOfCode(project, path, lines, dialect ? 'template' : 'code');
    if (kind === 'template' && dialect)
      return reportOf(path, kind, lines, inspectTemplate(project, path, text, dialect));
    const codeOf = (): Code => (language ? { text, language } : notebookCode(text));
    return reportOf(
      path,
      kind,
      lines,
      kind === 'code' ? inspectCode(project, path, text, codeOf) : {},
    );
  }
  if (!isConfiguration(path)) return reportOf(path, 'text', lines, {});
  const { matches, notes } = checkConfiguration(path, text, project.files.role(path));
  return reportOf(path, 'configuration', lines, { notes, matches: inFile(path, matches) });
}

/** Reading these only to find that they are not text would take a tenth of many scans. */
const MEDIA =
  /\.(png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|eot|mp[34]|webm|ogg|wav|pdf|zip|gz|jar|mo)$/i;

export function inspect(project: Project, path: string): FileReport {
  if (MEDIA.test(path)) return reportOf(path, 'binary', new Lines(''), {});
  try {
    return inspectText(project, path, project.files.text(path));
  } catch (error) {
    if (!(error instanceof NotRead)) throw error;
    return unread(path, error.message, error.isOversized);
  }
}
