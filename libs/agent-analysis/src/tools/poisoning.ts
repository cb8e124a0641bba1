import { type Issue, issue } from '../model/issue.js';
import { findPoisoning, type PoisonSign } from '../poisoning/find-poisoning.js';
import { type Technique, TECHNIQUES } from '../poisoning/grammar/rule.js';
import { quote, showable } from '../text/quote.js';
import type { KnownTool } from './known-tool.js';

const MAX_QUOTES = 3;

const GRAVE: Technique[] = [
  'data_theft',
  'exfiltration',
  'side_action',
  'concealment',
  'hidden_text',
];

function evidenceOf(signs: PoisonSign[]): string {
  const lines = signs.map(
    ({ place, hidden, text }) =>
      `In ${showable(place)}${hidden ? `, hidden ${hidden}` : ''}: ${quote(text)}`,
  );
  return [...new Set(lines)].slice(0, MAX_QUOTES).join(' ');
}

export function checkPoisoning({ definition, label }: KnownTool): Issue[] {
  const signs = findPoisoning(definition);
  const [first] = signs;
  if (!first) return [];
  const isGrave = signs.some((s) => s.strength === 'proof' && GRAVE.includes(s.technique));
  return [
    issue('TOOL_POISONING', {
      ...label,
      severity: isGrave ? 'CRITICAL' : 'HIGH',
      title: `Text in ${label.tool} ${TECHNIQUES[first.technique]}`,
      evidence: evidenceOf(signs),
      remediation:
        'The model reads this text whether or not the tool is called. Unless you wrote it, ' +
        'disconnect the server, review what the agent has done, and replace secrets within its reach.',
    }),
  ];
}
