import { checkAccessControl } from '../checks/access-control.js';
import { findSecrets } from '../secrets/index.js';
import { checkShapes } from '../checks/shapes.js';
import { describe } from '../findings/describe.js';
import type { Analysis, ScanRequest } from '../findings/finding.js';
import { Lines } from '../findings/lines.js';
import { findSuppressions } from '../findings/suppressions.js';
import { followData } from '../flow/index.js';
import type { Span } from '../ir/ir.js';
import { type Language, languageOfPath, LANGUAGES } from '../languages/languages.js';
import { FRONT_ENDS } from '../lower/index.js';
import { checkRegexes } from '../regexes/index.js';
import { findRoutes } from '../routes/routes.js';
import type { Match } from '../rules/match.js';
import { detectLanguage } from '../syntax/detect.js';
import { parse, type Parsed, Unreadable } from '../syntax/parse.js';

const PARSE_TIME_MS = 8000;

interface Inspection extends Pick<Analysis, 'status' | 'notes'> {
  matches: Match[];
  comments: Span[];
}

function gapsIn({ errors, skipped }: Parsed, lines: Lines): string[] {
  const numbers = [...new Set(errors.map(({ start }) => lines.position(start).line))];
  const shown = numbers.slice(0, 5).join(', ') + (numbers.length > 5 ? ' and more' : '');
  return [
    ...(numbers.length > 0 ? [`The code could not be fully parsed, at line ${shown}.`] : []),
    ...skipped.map((language) => `A block in another language (${language}) was left out.`),
  ];
}

async function inspect(lines: Lines, language: Language | undefined): Promise<Inspection> {
  if (lines.text.includes('\0'))
    throw new Unreadable('This is binary data or UTF-16, not source code.');
  if (!language)
    throw new Unreadable(`The language was not recognised. Name one of ${LANGUAGES.join(', ')}.`);
  const parsed = await parse(lines.text, language, performance.now() + PARSE_TIME_MS);
  const program = FRONT_ENDS[language](parsed.root);
  const routes = findRoutes(program, language);
  const flow = followData(program, language, routes);
  const regexes = checkRegexes(program, language, lines.text);
  const notes = [...gapsIn(parsed, lines), ...regexes.notes];
  if (!flow.isComplete) notes.push('The code was too intricate to follow to its end.');
  return {
    status: notes.length > 0 ? 'partial' : 'complete',
    notes,
    matches: [
      ...flow.matches,
      ...regexes.matches,
      ...checkShapes(program, lines.text),
      ...checkAccessControl(program, routes),
    ],
    comments: parsed.comments,
  };
}

function failure(error: unknown): Inspection {
  const isTooDeep = error instanceof RangeError && error.message.includes('call stack');
  if (!isTooDeep && !(error instanceof Unreadable)) throw error;
  const note = isTooDeep ? 'The code is nested too deeply.' : error.message;
  return { status: 'failed', notes: [note], matches: [], comments: [] };
}

/**
 * Scans on this thread. If it throws, the parser's memory may be damaged, so code from others
 * goes through a ScanPool, which then replaces the thread.
 */
export async function analyse({ code, path, language: named }: ScanRequest): Promise<Analysis> {
  const text = code
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00A0', ' ');
  const lines = new Lines(text);
  const language = named ?? languageOfPath(path ?? '') ?? detectLanguage(text);
  const { status, notes, matches, comments } = await inspect(lines, language).catch(failure);
  const analysis: Analysis = {
    language: language ?? null,
    status,
    notes,
    lines: lines.count,
    findings: [],
    suppressed: [],
  };

  const suppressions = new Map(findSuppressions(comments, lines).map((one) => [one.line, one]));
  for (const finding of describe([...matches, ...findSecrets(text, path)], lines, language, path)) {
    const { rules, reason } = suppressions.get(finding.line) ?? {};
    const isCovered = reason && (!rules?.length || rules.includes(finding.rule_id));
    if (isCovered) analysis.suppressed.push({ ...finding, reason });
    else analysis.findings.push(finding);
  }
  return analysis;
}
