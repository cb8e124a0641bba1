import type { Rule } from './rule.js';

export const BACKTRACKING = {
  'catastrophic-regex': {
    title: 'A short input can make a regular expression run for hours',
    severity: 'MEDIUM',
    cwe: 1333,
    remediation: 'Rewrite the repeated group so that it can match a text in only one way.',
    example: ['js', '/^(\\w+\\s?)+$/.test(name)', '/^\\w+(\\s\\w+)*$/.test(name)'],
  },
} satisfies Record<string, Rule>;
