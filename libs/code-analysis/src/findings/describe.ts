// From what the checks matched to the findings that a user reads.
import { createHash } from 'node:crypto';
import { isAtLeast, type Level, worstFirst } from '#scoring';
import type { Language } from '../languages/languages.js';
import { type RuleId, RULES } from '../rules/index.js';

import { weighSecrets } from '../secrets/weigh.js';

import { type Confidence, CONFIDENCES, type Finding, type TraceStep } from './finding.js';
import type { Lines } from './lines.js';
import type { Placed } from './placed.js';

const MAX_SNIPPET_LENGTH = 200;
/** How much of a longer line is shown in front of the finding. */
const SNIPPET_LEAD = 40;
const MAX_TRACE_STEPS = 12;

/** A check of a whole file gives plain matches, which have no trace. */
type Match = Omit<Placed, 'path'>;

/** Where both match on one line, the first says all that the second does. */
const SUPERSEDES: [RuleId, RuleId][] = [
  ['weak-password-hash', 'weak-hash'],
  ['guessable-token', 'weak-hash'],
  ['provider-token', 'hardcoded-password'],
  ['supabase-service-key', 'hardcoded-password'],
  ['private-key', 'hardcoded-password'],
  ['hardcoded-key', 'hardcoded-password'],
  ['archive-traversal', 'path-traversal'],
  ['missing-authentication', 'missing-csrf-protection'],
  ['model-output-command', 'command-injection'],
  ['model-output-code', 'code-injection'],
  ['model-output-sql', 'sql-injection'],
  ['model-output-html', 'xss'],
  ['model-output-path', 'path-traversal'],
  ['model-output-request', 'ssrf'],
];

function severityOf({ rule, isWeak, severity: own }: Match): Level {
  if (own) return own;
  const { severity, weakSeverity } = RULES[rule];
  if (!isWeak) return severity;
  return weakSeverity ?? (isAtLeast(severity, 'HIGH') ? 'MEDIUM' : 'LOW');
}

function confidenceOf({ rule, confidence, isWeak }: Match): Confidence {
  if (confidence) return confidence;
  if (isWeak) return 'low';
  return RULES[rule].isHeuristic ? 'medium' : 'high';
}

function byUrgency(a: Match, b: Match): number {
  return (
    worstFirst(severityOf(a), severityOf(b)) ||
    CONFIDENCES.indexOf(confidenceOf(a)) - CONFIDENCES.indexOf(confidenceOf(b)) ||
    a.at.start - b.at.start
  );
}

function distinct(matches: Match[], lines: Lines): Match[] {
  const kept = new Map<string, Match>();
  const keyOf = (rule: RuleId, { at }: Match): string => `${rule} ${lines.position(at.start).line}`;
  for (const match of matches.toSorted(byUrgency)) {
    if (!kept.has(keyOf(match.rule, match))) kept.set(keyOf(match.rule, match), match);
  }
  const isSuperseded = (match: Match): boolean =>
    SUPERSEDES.some(([better, lesser]) => match.rule === lesser && kept.has(keyOf(better, match)));
  return [...kept.values()].filter((match) => !isSuperseded(match));
}

function traceOf({ trace, sinkLine, at, rule }: Match, lines: Lines, path: string): TraceStep[] {
  if (!trace) return [];
  const end = sinkLine ?? { path, line: lines.position(at.start).line };
  const steps = [
    ...trace.slice(0, MAX_TRACE_STEPS - 1),
    { ...end, kind: 'sink' as const, description: RULES[rule].title },
  ];
  return steps.map(({ path: own, ...step }) => (own === path ? step : { path: own, ...step }));
}

const QUOTED = /(["'`])[^"'`]*(["'`]|$)/g;

/** On a line with a secret every string is masked, as are long runs that could be part of one. */
function masked(line: string, secrets: string[]): string {
  const hidden = secrets.reduce(
    (text, secret) => text.replaceAll(secret.split('\n')[0] || secret, '****'),
    line,
  );
  // A notebook holds each line of code as a JSON string.
  const cell = hidden.includes('\\"') && /^\s*"(.*)",?$/.exec(hidden)?.[1];
  const code = cell ? cell.replaceAll('\\"', '"') : hidden;
  return code.replace(QUOTED, '$1****$2').replace(/[\w+/=-]{32,}/g, '****');
}

/** A line with no entry has no secret. One with an empty entry has one that we cannot spell. */
function secretsByLine(matches: Match[], lines: Lines): Map<number, string[]> {
  const byLine = new Map<number, string[]>();
  for (const { rule, at, secret } of matches) {
    if (!secret && RULES[rule].category !== 'secrets') continue;
    const { line } = lines.position(at.start);
    // Each costs a pass over the line, and `masked` hides all strings in any case.
    const earlier = byLine.get(line)?.slice(-50) ?? [];
    byLine.set(line, secret ? [...earlier, secret] : earlier);
  }
  return byLine;
}

function snippetOf(line: string, column: number, secrets: string[] | undefined): string {
  const from = line.length > MAX_SNIPPET_LENGTH ? Math.max(column - 1 - SNIPPET_LEAD, 0) : 0;
  const shown = secrets ? masked(line, secrets) : line.slice(from);
  return shown.trim().slice(0, MAX_SNIPPET_LENGTH).toWellFormed();
}

function remediationFor(id: RuleId, language: Language | undefined): string {
  const { remediation, how } = RULES[id];
  const means = language && how?.[language === 'ts' ? 'js' : language];
  return means ? `${remediation} Here: ${means}.` : remediation;
}

export function describe(
  matches: Match[],
  lines: Lines,
  language: Language | undefined,
  path = '',
  role = path,
): Finding[] {
  const secrets = secretsByLine(matches, lines);
  const seen = new Map<string, number>();

  return distinct(weighSecrets(matches, lines.text, role), lines).map((match) => {
    const { id, title, category, cwe } = RULES[match.rule];
    const [start, end] = [lines.position(match.at.start), lines.position(match.at.end)];
    const snippet = snippetOf(lines.textOf(start.line), start.column, secrets.get(start.line));
    // It is made of the masked line, or a short secret could be guessed from it.
    const identity = [id, path, snippet.replaceAll(/\s/g, '')].join('\n');
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return {
      rule_id: id,
      title,
      category,
      severity: severityOf(match),
      confidence: confidenceOf(match),
      cwe: `CWE-${cwe}`,
      ...start,
      end_line: end.line,
      end_column: end.column,
      snippet,
      trace: traceOf(match, lines, path),
      remediation: remediationFor(id, language),
      fingerprint: createHash('sha256')
        .update(`${identity}\n${seen.get(identity)}`)
        .digest('hex')
        .slice(0, 32),
    };
  });
}
