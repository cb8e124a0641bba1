// What a file suggests on its own, and the rest of the project answers.
import type { AppFacts, Mark } from '../app/facts.js';
import type { Placed } from '../findings/placed.js';
import type { RuleId } from '../rules/index.js';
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
  const unread = new Set<string | undefined>(facts.unreadCalls);
  return matches.filter((match) => {
    const { rule, path, isWeak, trace, parameter, field, isValue } = match;
    const isPlainParameter =
      parameter !== undefined && plain.has(parameter) && (trace?.[0]?.path ?? path).endsWith('.py');
    if (marks.has(ANSWERED_BY[rule]) || isPlainParameter) return false;
    if (!seesCallers || !isWeak || !trace) return true;
    // A request's data went into a call of this name that was not followed, so it may arrive here.
    if (parameter !== undefined && unread.has(match.functionName)) return true;
    if (rule === 'sql-injection') return isValue;
    if (!ORDINARY_WITHOUT_SOURCE.has(rule)) return true;
    return rule === 'xss' && field !== undefined && stored.writerOf('', field, 'xss') !== undefined;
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
