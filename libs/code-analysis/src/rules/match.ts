import type { Level } from '#scoring';
import type { FunctionNode, Span } from '../ir/ir.js';
import type { Taint } from '../values/taint.js';
import type { RuleId } from './index.js';

/** A rule that matched, before it is worded as a finding. */
export interface Match {
  rule: RuleId;
  at: Span;
  taint?: Taint;
  /** Reported at the rule's lower severity. */
  isWeak?: boolean;
  /** Where the check knows better than the rule. */
  severity?: Level;
  /** A function that could not be read may have made the data safe. */
  isDoubtful?: boolean;
  /** The sink, where `at` is a call that only hands the data on to it. */
  sink?: Span;
  /** How many summarised calls lie between that function and the sink. */
  depth?: number;
  /** The functions of other files to which that function gave an attacker's data. */
  readers?: Span[];
  /** The function whose analysis found it. */
  within?: FunctionNode;
  /** Text that must not be shown. */
  secret?: string;
}
