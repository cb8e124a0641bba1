import type { Span } from '../ir/ir.js';
import { ruleForFlow } from '../rules/index.js';
import { dangerIn } from '../values/contexts.js';
import type { Hazard } from '../values/hazards.js';
import { isKnownSource } from '../values/taint.js';
import type { Value } from '../values/value.js';
import type { Run } from './run.js';

export function checkFlow(
  run: Run,
  hazard: Hazard,
  value: Value,
  at: Span,
  needsSource = false,
): void {
  if (value.taints.length === 0) return;
  const taint = dangerIn(hazard, value, run.store.facts, needsSource);
  const rule = taint && ruleForFlow(hazard, taint.origin);
  if (taint && rule) run.report({ rule, at, taint, isWeak: !isKnownSource(taint) });
  const error =
    hazard === 'xss' &&
    value.taints.find(({ origin, key }) => origin === 'error' && /stack|trace/i.test(key));
  if (error) run.report({ rule: 'stack-trace-exposed', at, taint: error });
}
