// What a file suggests on its own, and the rest of the project answers.
import type { AppFacts, Mark } from '../app/facts.js';
import type { Placed } from '../findings/placed.js';
import type { RuleId } from '../rules/index.js';
import type { FullRoute } from './route-table.js';
import type { StoredData } from './stored-data.js';

const ANSWERED_BY: Partial<Record<RuleId, Mark>> = {
  'plaintext-password': 'hashes passwords on saving',
  'user-record-exposed': 'hides passwords',
};

/** Every program builds paths, addresses and markup from its parameters. It does not build SQL so. */
const ORDINARY_WITHOUT_SOURCE = new Set<RuleId>([
  'xss',
  'path-traversal',
  'file-inclusion',
  'ssrf',
  'open-redirect',
  'header-injection',
  'log-injection',
  'regex-injection',
  'format-injection',
  'unsafe-reflection',
  'mass-assignment',
  'prototype-pollution',
]);

/** `seesCallers` says that the project is an application with routes, from which requests were followed. */
export function standing(
  matches: Placed[],
  facts: AppFacts,
  stored: StoredData,
  seesCallers: boolean,
): Placed[] {
  const marks = new Set<Mark | undefined>(facts.marks);
  const plain = new Set(facts.urlParameters.map(({ name }) => name));
  for (const { name, isPlain } of facts.urlParameters) if (!isPlain) plain.delete(name);
  return matches.filter(({ rule, path, isWeak, trace, parameter, field, isValue }) => {
    const isPlainParameter =
      parameter !== undefined && plain.has(parameter) && (trace?.[0]?.path ?? path).endsWith('.py');
    if (marks.has(ANSWERED_BY[rule]) || isPlainParameter) return false;
    if (!seesCallers || !isWeak || !trace) return true;
    if (rule === 'sql-injection') return isValue;
    if (!ORDINARY_WITHOUT_SOURCE.has(rule)) return true;
    return rule === 'xss' && field !== undefined && stored.writerOf('', field, 'xss') !== undefined;
  });
}

/** Administrators are trusted to choose addresses, fields, markup and prompts. */
const TRUSTED_TO_ADMINISTRATORS = new Set<RuleId>([
  'ssrf',
  'mass-assignment',
  'xss',
  'prompt-injection',
  'unsafe-reflection',
]);

/** A schema in front of a handler decides which fields get through, and that they are no objects. */
const ANSWERED_BY_SCHEMA = new Set<RuleId>(['nosql-injection', 'mass-assignment']);

export function temperedByGuards(matches: Placed[], routes: FullRoute[]): Placed[] {
  const guardsOf = new Map(routes.map(({ handler, guards }) => [handler?.id, guards]));
  return matches.map((match) => {
    const guards = match.handler && !match.isWeak ? guardsOf.get(match.handler) : undefined;
    const isTrusted =
      guards?.has('administrator') &&
      guards.has('authentication') &&
      TRUSTED_TO_ADMINISTRATORS.has(match.rule);
    return isTrusted || (guards?.has('schema') && ANSWERED_BY_SCHEMA.has(match.rule))
      ? { ...match, severity: 'MEDIUM' }
      : match;
  });
}

const MAX_FROM_ONE_PLACE = 10;

/** Data that one helper hands to a whole application is one flaw, which a few of its uses show. */
export function fewPerSource(matches: Placed[]): Placed[] {
  const sinks = new Map<string, Set<string>>();
  return matches.filter(({ rule, path, at, trace: [source, next] = [] }) => {
    if (!source || !next || source.path === path || next.path === path) return true;
    const origin = [rule, source.path, source.line, next.path, next.line].join(' ');
    const known = sinks.get(origin) ?? new Set<string>();
    if (known.size < MAX_FROM_ONE_PLACE) sinks.set(origin, known.add(`${path} ${at.start}`));
    return known.has(`${path} ${at.start}`);
  });
}

/** A defence somewhere in the project may cover these, in a way that no trace shows. */
export function temperedByDefence(matches: Placed[], { marks }: AppFacts): Placed[] {
  const isDefended = ({ rule, path }: Placed): boolean =>
    (rule === 'ssrf' && marks.includes('filters addresses')) ||
    (rule === 'mass-assignment' &&
      path.endsWith('.php') &&
      marks.includes('lists fillable fields'));
  return matches.map((match) =>
    !match.isWeak && isDefended(match) ? { ...match, severity: 'MEDIUM' } : match,
  );
}
