import { isAtLeast, type Level } from '#scoring';
import type { Known } from '../checking/baseline.js';
import type { Outcome, Run } from './run.js';

export function withBaseline(run: Run, baseline: Known[]): Run {
  const known = new Set(baseline.map(({ fingerprint }) => fingerprint));
  const findings = run.findings.map((one) => ({ ...one, in_baseline: known.has(one.fingerprint) }));
  return { ...run, findings };
}

/** A gate is not passed on too little evidence, even if what was found is below its level. */
export function gate(run: Run, failOn: Level | 'NONE'): Outcome {
  const failing = run.findings.filter(
    ({ severity, in_baseline }) => failOn !== 'NONE' && !in_baseline && isAtLeast(severity, failOn),
  );
  const isUnsure = run.overall_risk === 'UNKNOWN' || (run.provisional && failOn !== 'NONE');
  return { run, failing, doubt: isUnsure || run.status !== 'completed' ? run.risk_reason : null };
}

export function passes({ failing, doubt }: Outcome): boolean {
  return failing.length === 0 && doubt === null;
}
