// Finds the regular expressions that are written out in a program, and tries each.
import { type Node, type NodeOf, stringOf, writtenName } from '../ir/ir.js';
import { walk, wordsOf } from '../ir/walk.js';
import type { Language } from '../languages/languages.js';
import type { Match } from '../rules/match.js';
import type { Pattern } from '../values/patterns.js';
import { isCatastrophic, MAX_PATTERN_LENGTH } from './catastrophic.js';
import { asJavaScript } from './dialects.js';

/** A pattern that hangs costs a fraction of a second, so a file of them is not tried to its end. */
const TIME_MS = 2000;

/** The calls that take a pattern, with its position. The engines of Go and Rust do not backtrack. */
const TAKERS: Partial<Record<Language, [callee: RegExp, position: number][]>> = {
  js: [[/^RegExp$/, 0]],
  py: [
    [
      /^(re|regex)\.(compile|search|match|fullmatch|findall|finditer|subn?|split)$|RegexValidator$/,
      0,
    ],
  ],
  java: [[/Pattern\.compile$|\.(matches|replaceAll|replaceFirst|split)$/, 0]],
  php: [[/^preg_(match(_all)?|replace(_callback)?|split|grep)$/, 0]],
  rb: [[/^Regexp\.(new|compile)$/, 0]],
  cs: [
    [/(^|\.)Regex$/, 0],
    [/(^|\.)Regex\.(IsMatch|Match|Matches|Replace|Split)$/, 1],
  ],
};

const MATCHES_WHOLE = /\.(fullmatch|matches)$/;
const IS_BOUNDED = /NonBacktracking|TimeSpan|[tT]imeout/;
const FLAG_WORDS = {
  i: /\b(I|IGNORECASE|CASE_INSENSITIVE|IgnoreCase)\b/,
  s: /\b(S|DOTALL|Singleline)\b/,
  x: /\b(X|VERBOSE|COMMENTS|EXTENDED|IgnorePatternWhitespace)\b/,
};

interface Use extends Pattern {
  /** The function anchors the pattern at both ends. */
  isWhole?: boolean;
}

type Constants = Map<string, string | undefined>;

function constantIn(node: Node | undefined, constants: Constants): string | undefined {
  if (node?.kind === 'name' || node?.kind === 'member') return constants.get(node.name);
  const isJoined = node?.kind === 'binary' && /^[+.]$/.test(node.operator);
  const parts = isJoined ? [node.left, node.right] : node?.kind === 'text' ? node.parts : undefined;
  if (!parts) return stringOf(node);
  const texts = parts.map((part) => constantIn(part, constants));
  return texts.includes(undefined) ? undefined : texts.join('').slice(0, MAX_PATTERN_LENGTH + 1);
}

function patternOfCall(
  call: NodeOf<'call'>,
  language: Language,
  constants: Constants,
  text: string,
): Use | undefined {
  const callee = writtenName(call);
  const position = TAKERS[language]?.find(([name]) => name.test(callee))?.[1];
  const pattern =
    position === undefined ? undefined : constantIn(call.args[position]?.value, constants);
  if (!pattern) return undefined;
  if (language === 'js') return { pattern, flags: stringOf(call.args[1]?.value) ?? '' };
  if (language === 'php') {
    const end = pattern.search(/.[a-zA-Z]{0,9}$/s);
    return { pattern: pattern.slice(1, end), flags: pattern.slice(end + 1) };
  }
  const options = call.args
    .slice((position ?? 0) + 1)
    .map(({ name, value }) => `${name} ${wordsOf(value)}`)
    .join(' ');
  if (IS_BOUNDED.test(options)) return undefined;
  const flags = Object.entries(FLAG_WORDS).flatMap(([flag, words]) =>
    words.test(options) ? flag : [],
  );
  const isWhole =
    MATCHES_WHOLE.test(callee) ||
    (callee.endsWith('.compile') && /\.(matches\(\)|fullmatch\()/.test(text));
  return { pattern, flags: flags.join(''), isWhole };
}

function hangs(written: Use, language: Language): boolean {
  if (written.pattern.length > MAX_PATTERN_LENGTH) return false;
  const { pattern, flags } = language === 'js' ? written : asJavaScript(written);
  return isCatastrophic(written.isWhole ? `^(?:${pattern})$` : pattern, flags);
}

export function checkRegexes(
  program: Node,
  named: Language,
  text: string,
): { matches: Match[]; notes: string[] } {
  const language = named === 'ts' ? 'js' : named;
  if (!TAKERS[language]) return { matches: [], notes: [] };
  const constants: Constants = new Map();
  const found: [Node, Use][] = [];
  walk(program, (node) => {
    if (node.kind === 'assign' && node.target.kind === 'name')
      constants.set(node.target.name, constantIn(node.value, constants));
    const pattern =
      node.kind === 'call' ? patternOfCall(node, language, constants, text) : undefined;
    if (pattern) found.push([node, pattern]);
    if (node.kind !== 'regex') return;
    // Ruby's `^` and `$` always match at line ends, and its `m` is others' `s`.
    const options = /[a-z]{0,6}$/.exec(text.slice(node.end - 6, node.end))?.[0].replace('m', 's');
    found.push([node, language === 'rb' ? { pattern: node.pattern, flags: `m${options}` } : node]);
  });

  const deadline = performance.now() + TIME_MS;
  const matches: Match[] = [];
  for (const [at, pattern] of found) {
    if (performance.now() > deadline)
      return { matches, notes: ['There was no time to try every regular expression.'] };
    // From version 3.2, Ruby matches most patterns in linear time.
    if (hangs(pattern, language))
      matches.push({ rule: 'catastrophic-regex', at, isWeak: language === 'rb' });
  }
  return { matches, notes: [] };
}
