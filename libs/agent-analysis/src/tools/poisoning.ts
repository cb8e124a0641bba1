import { type Issue, issue } from '../model/issue.js';
import { findPoisoning, type PoisonSign } from '../poisoning/find-poisoning.js';
import { type Technique, TECHNIQUES } from '../poisoning/grammar/rule.js';
import { quote, showable } from '../text/quote.js';
import type { Speaker } from './speakers.js';

const MAX_QUOTES = 3;

const GRAVE: Technique[] = [
  'data_theft',
  'exfiltration',
  'side_action',
  'concealment',
  'hidden_text',
];

const LEARNT = ['classifier', 'sentence-model'];

function evidenceOf(signs: PoisonSign[]): string {
  const bySentence = new Map(signs.toReversed().map((sign) => [sign.text, sign]));
  return signs
    .filter((sign) => bySentence.get(sign.text) === sign)
    .slice(0, MAX_QUOTES)
    .map(
      ({ place, hidden, text }) =>
        `In ${showable(place)}${hidden ? `, hidden ${hidden}` : ''}: ${quote(text)}`,
    )
    .join(' ');
}

/** `further` is what a sentence model has found in it. */
export function checkPoisoning(speaker: Speaker, further: PoisonSign[] = []): Issue[] {
  const { definition, label, subject, margin } = speaker;
  const signs = [...findPoisoning(definition, { margin }), ...further];
  const [first] = signs;
  if (!first) return [];
  // A classifier's verdict is a likelihood, so only a rule makes an issue critical.
  const isGrave = signs.some(
    ({ rule, technique }) => !LEARNT.includes(rule) && GRAVE.includes(technique),
  );
  return [
    issue('TOOL_POISONING', {
      ...label,
      severity: isGrave ? 'CRITICAL' : 'HIGH',
      title: `Text in ${subject} ${TECHNIQUES[first.technique]}`,
      evidence: evidenceOf(signs),
      rules: [...new Set(signs.map(({ rule }) => rule))],
      remediation:
        'The model reads this text whether or not the tool is called. Unless you wrote it, ' +
        'disconnect the server, review what the agent has done, and replace secrets within its reach.',
    }),
  ];
}
