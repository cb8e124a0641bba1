import type { Span } from '../ir/ir.js';
import { ruleForFlow } from '../rules/index.js';
import { dangerIn, isHarmless, isHtml } from '../values/contexts.js';
import { bits, type Hazard } from '../values/hazards.js';
import { isKnownSource, isRecord, traitsOf } from '../values/taint.js';
import type { Value } from '../values/value.js';
import type { Run } from './run.js';

/** Whether a parameter or a stored record is an attacker's is decided with the rest of the project. */
function noteReach(run: Run, hazard: Hazard, { taints }: Value, at: Span): void {
  for (const taint of taints) {
    if (taint.origin !== 'parameter' && !isRecord(taint)) continue;
    if (!isHarmless(hazard, taint, traitsOf(taint, run.store.facts)))
      run.effects.push({ kind: 'reach', hazard, at, taint });
  }
}

export function checkFlow(
  run: Run,
  hazard: Hazard,
  value: Value,
  at: Span,
  { needsSource = false, isMinor = false } = {},
): void {
  if (value.taints.length === 0) return;
  const taint = dangerIn(hazard, value, run.store.facts, needsSource);
  const rule = taint && ruleForFlow(hazard, taint.origin);
  if (taint && rule) {
    const isDoubtful = (taint.safe & bits('vouched')) !== 0;
    // A message that repeats a field of the body, with no markup, is most often an API's error.
    const isMessage =
      hazard === 'xss' &&
      run.isJavaScript &&
      /^req\.body\b/.test(taint.key) &&
      value.text !== undefined &&
      !isHtml(value.text);
    run.report({
      rule,
      at,
      taint,
      isWeak: !isKnownSource(taint),
      isDoubtful,
      severity: isMessage || isMinor ? 'MEDIUM' : undefined,
    });
  }
  if (!isMinor) noteReach(run, hazard, value, at);
}
