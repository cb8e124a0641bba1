import type { Span } from '../ir/ir.js';
import { bits } from './hazards.js';

/** Where data comes from, and how sure we are that an attacker chooses it. */
const EVIDENCE = {
  request: 3,
  model: 3,
  tool: 3,
  archive: 3,
  /** The reply of another server. */
  remote: 3,
  /** Arguments, standard input and the like: chosen by whoever runs the program. */
  local: 2,
  parameter: 2,
  /** Rows, sessions and files, which an earlier request may have written. */
  stored: 2,
  /** A row of a database. It counts once the project is seen to store a request's data there. */
  record: 1,
  /** Fields, and the results of code that is not in the file. */
  unknown: 1,
  /** The rest are followed for rules of their own, and are no attacker's data. */
  'request object': 0,
  random: 0,
  error: 0,
};
export type Origin = keyof typeof EVIDENCE;

export interface Step {
  at: Span;
  /** The variable or function that the data passes through. */
  through: string;
  previous?: Step;
  /** In a function's summary, stands for the steps that led to this one of its inputs. */
  input?: number;
}

export interface Taint {
  origin: Origin;
  /**
   * Names the data, so that a check on one variable also covers its copies. `.name` selects a
   * part of the data, and `#name` something computed from it.
   */
  key: string;
  /** The traits that it has gained, as bits. */
  safe: number;
  /** The text in front of it, in the string that it is part of. */
  before: string;
  /** Has passed through a function that we know nothing of. */
  assumed: boolean;
  trail: Step;
}

export type Taints = readonly Taint[];

/** What the checks on the current path have shown: traits, by key. */
export type Facts = ReadonlyMap<string, number>;

export const NO_FACTS: Facts = new Map();

const MAX_TAINTS = 10;
const MAX_FACTS = 40;
const MAX_KEY_LENGTH = 160;

export function newTaint(origin: Origin, key: string, at: Span, label: string): Taint {
  return { origin, key, safe: 0, before: '', assumed: false, trail: { at, through: label } };
}

export const evidenceOf = (taint: Taint): number => EVIDENCE[taint.origin];
export const isKnownSource = (taint: Taint): boolean => evidenceOf(taint) === 3;
/** Chosen by a caller or user whom the file does not show. */
export const isCallers = (taint: Taint): boolean => evidenceOf(taint) === 2;
export const isRecord = (taint: Taint): boolean => taint.origin === 'record';
export const isFromRequest = (taint: Taint): boolean => taint.origin === 'request';
export const isRandom = (taint: Taint): boolean => taint.origin === 'random';

export function union(first: Taints, second: Taints): Taints {
  if (first === second || second.length === 0) return first;
  if (first.length === 0) return second;
  const isCovered = (taint: Taint): boolean =>
    first.some(
      ({ key, safe, before }) =>
        key === taint.key && before === taint.before && (safe & taint.safe) === safe,
    );
  const all = [...first, ...second.filter((taint) => !isCovered(taint))];
  if (all.length <= MAX_TAINTS) return all;
  const worth = (taint: Taint): number => evidenceOf(taint) - (taint.safe === 0 ? 0 : 1.5);
  return all.sort((a, b) => worth(b) - worth(a)).slice(0, MAX_TAINTS);
}

export function withTraits(taints: Taints, traits: number): Taints {
  return traits === 0 ? taints : taints.map((taint) => ({ ...taint, safe: taint.safe | traits }));
}

export const GUESSED = bits('guessed');
export const isGuessed = ({ safe }: Pick<Taint, 'safe'>): boolean => (safe & GUESSED) !== 0;
export const guessed = (taints: Taints): Taints => withTraits(taints, GUESSED);

/** Rewrites the text in front of each, as when a sink adds a folder or drops a header's name. */
export function withBefore(taints: Taints, change: (before: string) => string): Taints {
  return taints.map((taint) => ({ ...taint, before: change(taint.before) }));
}

/** `suffix` starts with `.` or `#`. */
export function narrowed(taints: Taints, suffix: string): Taints {
  if (taints.length === 0) return taints;
  return taints.map((taint) =>
    taint.key.length > MAX_KEY_LENGTH ? taint : { ...taint, key: taint.key + suffix },
  );
}

export function passedThrough(taints: Taints, at: Span, through: string): Taints {
  return taints.map((taint) =>
    evidenceOf(taint) < 2 && !isRecord(taint)
      ? taint
      : { ...taint, trail: { at, through, previous: taint.trail } },
  );
}

/** The key of the data that this was computed from. */
export function rootKey(key: string): string {
  const end = key.indexOf('#');
  return end < 0 ? key : key.slice(0, end);
}

export function traitsOf(taint: Taint, facts: Facts): number {
  let traits = taint.safe;
  for (const [key, shown] of facts) {
    if (taint.key.startsWith(key) && '.#'.includes(taint.key[key.length] ?? '.')) traits |= shown;
  }
  return traits;
}

export function bothFacts(first: Facts = NO_FACTS, second: Facts = NO_FACTS): Facts {
  if (second.size === 0) return first;
  if (first.size === 0) return second;
  const all = new Map(first);
  for (const [key, traits] of second) all.set(key, (all.get(key) ?? 0) | traits);
  return all.size > MAX_FACTS ? new Map([...all].slice(-MAX_FACTS)) : all;
}

export function sharedFacts(first: Facts = NO_FACTS, second: Facts = NO_FACTS): Facts {
  if (first === second) return first;
  if (first.size === 0 || second.size === 0) return NO_FACTS;
  const shared = new Map<string, number>();
  for (const [key, traits] of first) {
    const common = traits & (second.get(key) ?? 0);
    if (common !== 0) shared.set(key, common);
  }
  return shared;
}
