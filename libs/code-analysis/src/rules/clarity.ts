// A flow fails the gate only if it is plain. The further data has come, and the more of its way was
// guessed, the likelier it is that the program checks it in a way that was not understood.
import { isGuessed } from '../values/taint.js';
import { type RuleId, RULES } from './index.js';
import type { Match } from './match.js';

/** No program means to let a caller do these. Of the rest, it depends on what is allowed. */
const NEVER_MEANT = new Set<RuleId>([
  'sql-injection',
  'command-injection',
  'code-injection',
  'unsafe-deserialization',
  'xxe',
  'model-output-command',
  'model-output-code',
]);

/** Handing these to a model is the purpose of many a tool, whose limits lie elsewhere. */
const OFTEN_MEANT = new Set<RuleId>([
  'model-output-path',
  'model-output-sql',
  'model-output-request',
  'prompt-injection',
]);

const MAX_CLEAR_DEPTH = 2;

export function isUnclear({ rule, taint, depth = 0 }: Match): boolean {
  if (!taint || !/HIGH|CRITICAL/.test(RULES[rule].severity)) return false;
  if (NEVER_MEANT.has(rule)) return isGuessed(taint) && depth > 1;
  // A tool may be meant to run a whole statement, but not to let a name change the one that it builds.
  if (rule === 'model-output-sql' && taint.before.trim() !== '') return isGuessed(taint);
  if (OFTEN_MEANT.has(rule) && depth > 0) return true;
  return isGuessed(taint) || depth > MAX_CLEAR_DEPTH || (depth > 1 && taint.assumed);
}
