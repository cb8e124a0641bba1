// The patterns of policies. Users write them and a shared server compiles and runs them, so the
// time for both is bounded.
import { RE2JS } from 're2js';

export const MAX_PATTERN_LENGTH = 500;
/** Matching takes time in proportion to this and to the length of the reply. */
const MAX_STEPS = 400;

/** A unit of cost is about the time to compile one step, under a microsecond. */
const MAX_COST = 30_000;
const MAX_COST_OF_ALL = 300_000;
/** A character can be part of a Unicode class, which is copied whole. */
const COST_OF_CHARACTER = 20;
/** To ignore case, the compiler visits each character of a range. */
const COST_OF_WIDE_RANGE = 6000;
const WIDE_RANGE = /-(?:[\u2000-\u{10FFFF}]|\\u|\\x\{)/gu;

const TOO_LARGE = 'is too large. Split it into a list';

/** RE2 never backtracks. Case is ignored unless the pattern asks for capitals by their class. */
export function compilePattern(pattern: string): RE2JS {
  const flags = /A-Z|\\p\{Lu\}/.test(pattern) ? 0 : RE2JS.CASE_INSENSITIVE;
  return RE2JS.compile(RE2JS.translateRegExp(pattern), flags | RE2JS.MULTILINE);
}

/** An upper bound, from the text alone. Only a count after a group can multiply another. */
function costToCompile(pattern: string): number {
  let [steps, repeats] = [pattern.length, 1];
  for (const [, group, least, most] of pattern.matchAll(/(\)|\\E)?\{(\d+)(?:,(\d*))?\}/g)) {
    const count = Math.max(Number(least), Number(most ?? 0), 1);
    if (group) repeats *= count;
    else steps += count;
  }
  const ranges = pattern.match(WIDE_RANGE)?.length ?? 0;
  return steps * repeats + pattern.length * COST_OF_CHARACTER + ranges * COST_OF_WIDE_RANGE;
}

/** The last two would compile, and then match no reply. */
const MISTAKES: [RegExp, string][] = [
  [
    /\(\?<?[=!]|(?<!\\)\\[1-9]/,
    'has a look-around or a back-reference, which RE2 patterns cannot have',
  ],
  [/^\/.+\/[gimsu]*$/, 'stands between slashes. Leave them out, or write a real one as [/]'],
  [/[\b]/, 'has a backspace, which is what \\b means in double quotes. Use single ones, or \\\\b'],
];

export function patternProblem(pattern: string): string | null {
  if (pattern.length > MAX_PATTERN_LENGTH) return null;
  const mistake = MISTAKES.find(([sign]) => sign.test(pattern));
  if (mistake) return mistake[1];
  if (costToCompile(pattern) > MAX_COST) return TOO_LARGE;
  try {
    const compiled = compilePattern(pattern);
    if (compiled.programSize() > MAX_STEPS) return TOO_LARGE;
    return compiled.test('') ? 'matches an empty reply, so it would prove nothing' : null;
  } catch (error) {
    const cause = (error as Error).message.replace(/^error parsing regexp: /, '');
    return `is not a valid pattern (${cause})`;
  }
}

/** One that is refused by itself is never compiled, and so costs nothing. */
export function areTooCostly(patterns: string[]): boolean {
  const costs = patterns.filter(({ length }) => length <= MAX_PATTERN_LENGTH).map(costToCompile);
  return costs.filter((cost) => cost <= MAX_COST).reduce((a, b) => a + b, 0) > MAX_COST_OF_ALL;
}
