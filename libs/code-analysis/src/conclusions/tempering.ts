// Findings that the rest of the project makes doubtful. They stay, below the default gate.
import type { AppFacts, Mark } from '../app/facts.js';
import type { Placed } from '../findings/placed.js';
import type { RuleId } from '../rules/index.js';
import { placeOf } from '../secrets/places.js';
import { type FullRoute, isForAdministrators } from './route-table.js';

/** Administrators are trusted to choose addresses, folders, fields, markup and prompts. */
const TRUSTED_TO_ADMINISTRATORS = new Set<RuleId>([
  'ssrf',
  'path-traversal',
  'mass-assignment',
  'xss',
  'prompt-injection',
  'unsafe-reflection',
]);

/** A schema in front of a handler decides which fields get through, and that they are no objects. */
const ANSWERED_BY_SCHEMA = new Set<RuleId>(['nosql-injection', 'mass-assignment']);

/** A defence somewhere in the project may cover these, in a way that no trace shows. */
const DEFENCES: [RuleId, Mark, files?: RegExp][] = [
  ['ssrf', 'filters addresses'],
  ['mass-assignment', 'lists fillable fields', /\.php$/],
  // The quick hash is then most likely one that a protocol prescribes, or that old accounts still have.
  ['weak-password-hash', 'hashes passwords slowly'],
];

/** These need no attacker's data, so they are also found in code that no deployment runs. */
const SETTINGS = new Set<RuleId>([
  'tls-verification-off',
  'weak-cipher',
  'weak-password-hash',
  'jwt-unverified',
]);

const isTooling = (path: string): boolean =>
  /^(test|example|documentation|development|deployment)$/.test(placeOf(path));

function isGuardedAgainst({ rule }: Placed, route: FullRoute | undefined): boolean {
  if (!route) return false;
  return (
    (isForAdministrators(route) && TRUSTED_TO_ADMINISTRATORS.has(rule)) ||
    (route.guards.has('schema') && ANSWERED_BY_SCHEMA.has(rule))
  );
}

export interface Application {
  routes: FullRoute[];
  marks: AppFacts['marks'];
  /** It has routes in a project of several files, from which requests were followed. */
  seesCallers: boolean;
  /** A file's path from the root of the project. */
  roleOf: (path: string) => string;
}

export function tempered(matches: Placed[], application: Application): Placed[] {
  const { routes, seesCallers, roleOf } = application;
  const byHandler = new Map(routes.map((route) => [route.handler?.id ?? '', route]));
  const marks = new Set(application.marks);
  const hasGuards = routes.some(({ guards }) => guards.has('authentication'));
  const isDefended = ({ rule, path, secret }: Placed): boolean =>
    DEFENCES.some(
      ([one, mark, files]) => one === rule && marks.has(mark) && (files?.test(path) ?? true),
    ) ||
    // Where the server has guards, what the browser keeps only decides what is shown.
    (rule === 'client-side-auth' && !secret && hasGuards) ||
    (SETTINGS.has(rule) && isTooling(roleOf(path))) ||
    // The protocol prescribes DES and MD4.
    (rule.startsWith('weak-') && /ntlm/i.test(path));
  return matches.map((match) => {
    const route = match.handler ? byHandler.get(match.handler) : undefined;
    // Which fields a caller may set depends on the route, and a helper's routes are not known.
    const isOffRoute = match.rule === 'mass-assignment' && match.trace && hasGuards && !route;
    const isDoubtful =
      isGuardedAgainst(match, route) || (seesCallers && (isOffRoute || isDefended(match)));
    return isDoubtful && !match.isWeak ? { ...match, severity: 'MEDIUM' } : match;
  });
}
