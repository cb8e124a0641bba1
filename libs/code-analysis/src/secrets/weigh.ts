// The same value is a leak in an application's settings and nothing in its tests.
import { isAtLeast, type Level } from '#scoring';
import { RULES } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { decoded } from './judge.js';
import { type Place, placeOf } from './places.js';
import { strengthOf } from './strength.js';
import {
  isCommentedOut,
  isForBrowsers,
  isForSandbox,
  isSelfChosen,
  placeAt,
} from './surroundings.js';

/** The highest severity in each place. A place that is left out has no such findings. */
type Ceilings = Partial<Record<Place, Level>>;

const IN_USE: Ceilings = {
  application: 'CRITICAL',
  deployment: 'CRITICAL',
  development: 'CRITICAL',
  pipeline: 'CRITICAL',
};
const ISSUED: Ceilings = {
  ...IN_USE,
  documentation: 'CRITICAL',
  data: 'MEDIUM',
  example: 'MEDIUM',
  test: 'MEDIUM',
};
const PRIVATE_KEY: Ceilings = {
  ...ISSUED,
  development: 'MEDIUM',
  documentation: 'MEDIUM',
  test: 'LOW',
};
const UNGUESSABLE: Ceilings = { ...IN_USE, documentation: 'LOW', example: 'LOW' };
const GUESSABLE: Ceilings = { application: 'CRITICAL', deployment: 'MEDIUM', development: 'LOW' };

const lower = (one: Level, other: Level): Level => (isAtLeast(one, other) ? other : one);

function atMost(ceiling: Level | undefined, severity: Level): Level | undefined {
  return ceiling && lower(ceiling, severity);
}

function ofUnguessable(
  severity: Level,
  place: Place,
  { at, secret = '' }: Match,
  text: string,
): Level | undefined {
  // What would be doubtful in an application is not worth a word in its manual.
  if (UNGUESSABLE[place] === 'LOW' && severity !== 'HIGH') return undefined;
  const isThrowaway = (place === 'pipeline' || place === 'development') && isSelfChosen(text, at);
  // Generators write a key of their own making into a comment. One that a provider issued may still work.
  const isSample =
    isCommentedOut(text, at) && (strengthOf(secret) !== 'random' || isSelfChosen(text, at));
  const placed = atMost(
    UNGUESSABLE[place],
    isThrowaway || isSample || isForSandbox(text, at) ? lower('MEDIUM', severity) : severity,
  );
  return placed && isForBrowsers(text, at) ? 'LOW' : placed;
}

function ofGuessable(
  severity: Level,
  place: Place,
  { at }: Match,
  text: string,
): Level | undefined {
  if (isCommentedOut(text, at)) return undefined;
  return atMost(GUESSABLE[place], place === 'deployment' && severity !== 'HIGH' ? 'LOW' : severity);
}

function isUnguessable({ secret = '' }: Match): boolean {
  return ['random', 'strong'].includes(strengthOf(decoded(secret)));
}

function severityOf(match: Match, text: string, path: string, place: Place): Level | undefined {
  // A plain word that a password is compared with is as often a marker.
  const isWeak =
    match.isWeak ?? (match.secret !== undefined && strengthOf(match.secret) === 'words');
  const severity = match.severity ?? (isWeak ? 'MEDIUM' : RULES[match.rule].severity);
  if (match.rule === 'private-key') return atMost(PRIVATE_KEY[place], severity);
  if (!match.rule.startsWith('hardcoded-')) return atMost(ISSUED[place], severity);
  const here = (place === 'application' && placeAt(text, match.at, path)) || place;
  return (isUnguessable(match) ? ofUnguessable : ofGuessable)(severity, here, match, text);
}

const isSecret = ({ rule }: Match): boolean =>
  /^(provider-token|supabase-service-key|private-key|hardcoded-(password|key))$/.test(rule);

/** Lowers or drops the matches that are secrets, whichever check made them. Others pass as they are. */
export function weighSecrets(matches: Match[], text: string, path: string): Match[] {
  const place = placeOf(path);
  const mentioned = new Set<string>();
  return matches.flatMap((match) => {
    if (!isSecret(match)) return [match];
    const severity = severityOf(match, text, path, place);
    // A default that a file repeats is said once.
    const key = `${severity} ${match.secret ?? match.at.start}`;
    const isMinor = severity === 'LOW' || (severity === 'MEDIUM' && !isUnguessable(match));
    if (!severity || (isMinor && mentioned.has(key))) return [];
    mentioned.add(key);
    return [{ ...match, severity, isWeak: !isAtLeast(severity, 'HIGH') }];
  });
}
