import { createContext, Script } from 'node:vm';
import { attacksOn } from './attacks.js';

export const MAX_PATTERN_LENGTH = 2000;
const MAX_ATTACKS = 2000;
/** An attack takes microseconds or centuries, so the exact limit does not matter. */
const TRIAL_MS = 30;
const SECOND_TRIAL_MS = 120;

const trial = { regex: /^/, attacks: [''], next: 0, end: 0 };
const context = createContext({ trial });
const script = new Script(
  'for (; trial.next < trial.end; trial.next++) trial.regex.test(trial.attacks[trial.next])',
);

/** Runs the attacks before `end`, and tells whether they finished in time. */
function finishes(end: number, timeout: number): boolean {
  trial.end = end;
  try {
    script.runInContext(context, { timeout });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return false;
  }
}

/** On a busy machine any run can be late, so a late attack is given a second run of its own. */
function hangs(regex: RegExp, attacks: string[]): boolean {
  Object.assign(trial, { regex, attacks, next: 0 });
  for (let rounds = 0; rounds < 4 && !finishes(attacks.length, TRIAL_MS); rounds++) {
    if (trial.next < attacks.length && !finishes(trial.next + 1, SECOND_TRIAL_MS)) return true;
  }
  return false;
}

/**
 * Whether a JavaScript pattern backtracks exponentially. It is true only for one that was seen to
 * hang on an input, and false for one that is invalid or too long. It takes under a second.
 */
export function isCatastrophic(pattern: string, flags: string): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH || !/\)[*+{]/.test(pattern)) return false;
  const kept = flags.replace(/[^imsuv]/g, '');
  try {
    const attacks = attacksOn(pattern, kept).slice(0, MAX_ATTACKS);
    return attacks.length > 0 && hangs(new RegExp(pattern, kept), attacks);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return false;
    throw error;
  }
}
