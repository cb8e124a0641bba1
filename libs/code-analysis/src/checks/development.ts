// Code that runs only on a developer's machine.
import type { Node, Span } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import type { Match } from '../rules/match.js';

const SAYS_DEVELOPMENT =
  /\benv (development|test|local)\?|\bIsDevelopment\b|(env|environment|profile)\w* (development|dev|local|test)$/i;

function developmentBranchOf(node: Node): Span[] {
  if (node.kind !== 'if') return [];
  const { test } = node;
  const isPlain = test.kind === 'binary' ? test.operator === '==' : test.kind !== 'not';
  return isPlain && SAYS_DEVELOPMENT.test(wordsOf(test)) ? [node.then] : [];
}

const isChosenSecret = ({ rule }: Match): boolean => /^hardcoded-(password|key)$/.test(rule);

/** A password that is set only in development is in no deployment. */
export function temperedInDevelopment(matches: Match[], program: Node): Match[] {
  if (!matches.some(isChosenSecret)) return matches;
  const branches = findAll(program, ({ kind }) => kind === 'if').flatMap(developmentBranchOf);
  return matches.map((match) =>
    isChosenSecret(match) &&
    branches.some(({ start, end }) => start <= match.at.start && match.at.end <= end)
      ? { ...match, severity: 'MEDIUM' }
      : match,
  );
}
