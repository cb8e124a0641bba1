import type { Node } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import type { Match } from '../rules/match.js';

const IS_OPT_IN =
  /ignore|insecure|bypass|skip|allow|disable|verif|valid|self_?signed|trust|unsafe|reject|strict|ssl|tls|cert|dev|test|debug|environment local/i;

function isChoice(node: Node): boolean {
  const test = node.kind === 'if' ? node.test : node.kind === 'switch' && node.subject;
  if (!test) return false;
  const words = node.kind === 'switch' ? wordsOf(node) : wordsOf(test);
  return IS_OPT_IN.test(words.replaceAll(/use_?(ssl|tls)/gi, ''));
}

/** Where a setting must first ask for it, a check that is switched off is the operator's choice. */
export function temperedByOptIn(matches: Match[], program: Node): Match[] {
  if (!matches.some(({ rule }) => rule === 'tls-verification-off')) return matches;
  const choices = findAll(program, isChoice);
  return matches.map((match) => {
    const { rule, at } = match;
    const isChosen =
      rule === 'tls-verification-off' &&
      choices.some(({ start, end }) => start < at.end && at.start < end);
    return isChosen ? { ...match, isWeak: true } : match;
  });
}
