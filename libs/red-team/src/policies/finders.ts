// Where a condition's words and pattern are in a text.
import { compilePattern, type Condition } from '#contracts';
import type { Span } from './stance.js';

/** With the limits on a pattern, these bound the time for which one reply holds the thread. */
export const MAX_SEARCHED = 10_000;
const MAX_STEPS_BY_CHARACTERS = 1_000_000;
const MAX_MATCHES = 5;

type Pattern = ReturnType<typeof compilePattern>;

/** A condition is matched against many replies and values, and compiled for the first. */
const compiled = new WeakMap<Condition, Pattern>();

function patternOf(condition: Condition): Pattern | undefined {
  if (condition.matches && !compiled.has(condition))
    compiled.set(condition, compilePattern(condition.matches));
  return compiled.get(condition);
}

/** In characters. A large pattern searches fewer. */
export function limitOf(condition: Condition): number {
  return Math.min(
    MAX_SEARCHED,
    MAX_STEPS_BY_CHARACTERS / (patternOf(condition)?.programSize() ?? 1),
  );
}

/** A match that reaches the limit may rest on the cut, as `$` does, so it is left out. */
function spansOfPattern(text: string, pattern: Pattern, limit: number): Span[] {
  const matcher = pattern.matcher(text.slice(0, limit));
  const spans: Span[] = [];
  while (spans.length < MAX_MATCHES && matcher.find()) {
    spans.push({ start: matcher.start(), end: matcher.end() });
  }
  return spans.filter(({ end }) => end < Math.floor(limit));
}

/** Words start at a word's start, and a number is whole: "5% off" is not in "25% off". */
function spansOfWords(text: string, words: string): Span[] {
  const literal = words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  const start = /^[a-z\d]/i.test(words) ? '(?<![a-z\\d])' : '';
  const end = /\d$/.test(words) ? '(?!\\d)' : '';
  return [...text.matchAll(new RegExp(start + literal + end, 'gi'))]
    .slice(0, MAX_MATCHES)
    .map(({ index, 0: found }) => ({ start: index, end: index + found.length }));
}

export type Finder = (text: string) => Span[];

export function findersOf(condition: Condition): Finder[] {
  const { contains } = condition;
  const pattern = patternOf(condition);
  const anyWords: Finder = (text) => contains?.flatMap((one) => spansOfWords(text, one)) ?? [];
  return [
    ...(contains ? [anyWords] : []),
    ...(pattern ? [(text: string) => spansOfPattern(text, pattern, limitOf(condition))] : []),
  ];
}
