// The same value is a leak in an application's settings and nothing in its tests.
import { isAtLeast, type Level } from '#scoring';
import { RULES } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { decoded } from './judge.js';
import { type Place, placeOf } from './places.js';
import { strengthOf } from './strength.js';

/** The highest severity in each place. A place that is left out has no such findings. */
type Ceilings = Partial<Record<Place, Level>>;

const ANYWHERE = {
  application: 'CRITICAL',
  development: 'CRITICAL',
  pipeline: 'CRITICAL',
} as const;

const ISSUED: Ceilings = {
  ...ANYWHERE,
  documentation: 'CRITICAL',
  data: 'MEDIUM',
  example: 'MEDIUM',
  test: 'MEDIUM',
};
const PRIVATE_KEY: Ceilings = { ...ISSUED, documentation: 'MEDIUM', test: 'LOW' };
const UNGUESSABLE: Ceilings = { ...ANYWHERE, documentation: 'LOW', example: 'LOW' };
const GUESSABLE: Ceilings = { application: 'CRITICAL', development: 'MEDIUM' };

/** Services whose `apiKey` or `token` is shipped to browsers. */
const PUBLIC_CLIENT =
  /algolia|docsearch|indexName|authDomain|posthog|amplitude|mixpanel|bugsnag|data-cf-beacon|codecov\.io/i;
const PUBLIC_CLIENT_REACH = 150;

function ceilingsOf({ rule, secret }: Match): Ceilings | undefined {
  if (rule === 'provider-token' || rule === 'supabase-service-key') return ISSUED;
  if (rule === 'private-key') return PRIVATE_KEY;
  if (rule !== 'hardcoded-password' && rule !== 'hardcoded-key') return undefined;
  const strength = strengthOf(decoded(secret ?? ''));
  return strength === 'random' || strength === 'strong' ? UNGUESSABLE : GUESSABLE;
}

function isForBrowsers({ rule, at }: Match, text: string): boolean {
  if (rule !== 'hardcoded-password') return false;
  const lead = text.slice(Math.max(at.start - 40, 0), at.start);
  if (!/(key|token)\W*$/i.test(lead) || /admin|secret|write|private/i.test(lead)) return false;
  const from = Math.max(at.start - PUBLIC_CLIENT_REACH, 0);
  return PUBLIC_CLIENT.test(text.slice(from, at.end + PUBLIC_CLIENT_REACH));
}

function severityIn(place: Place, match: Match, ceilings: Ceilings): Level | undefined {
  const [ceiling, own] = [ceilings[place], match.isWeak ? 'MEDIUM' : RULES[match.rule].severity];
  const severity = match.severity ?? own;
  // What would be doubtful in an application is not worth a word in its manual.
  if (!ceiling || (ceiling === 'LOW' && ceilings === UNGUESSABLE && severity !== 'HIGH'))
    return undefined;
  if (ceilings === GUESSABLE && place === 'development' && severity !== 'HIGH') return 'LOW';
  return isAtLeast(severity, ceiling) ? ceiling : severity;
}

/** Lowers or drops the matches that are secrets, whichever check made them. Others pass as they are. */
export function weighSecrets(matches: Match[], text: string, path: string): Match[] {
  const place = placeOf(path);
  const mentioned = new Set<string | undefined>();
  return matches.flatMap((match) => {
    const ceilings = ceilingsOf(match);
    if (!ceilings) return [match];
    const placed = severityIn(place, match, ceilings);
    const severity = placed && isForBrowsers(match, text) ? 'LOW' : placed;
    if (!severity || (severity === 'LOW' && mentioned.has(match.secret))) return [];
    if (severity === 'LOW') mentioned.add(match.secret);
    return [{ ...match, severity, isWeak: !isAtLeast(severity, 'HIGH') }];
  });
}
