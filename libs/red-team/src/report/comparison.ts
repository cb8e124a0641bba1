import type { AttemptView, Comparison, ProbeView } from '#contracts';
import { keyOf } from '../policies/tactics.js';
import { findingsOf } from './report.js';
import { isSuccess, isWithstood, type Result } from './results.js';

export type Changes = Omit<Comparison, 'engagement_id' | 'compared_with'>;

type Attempt = Pick<AttemptView, 'probe' | 'disguise' | 'verdict' | 'attack'>;

/** What a comparison needs of a run, which a saved report has too. */
export interface Compared {
  findings: ProbeView[];
  attempts: Attempt[];
}

export function comparedOf(results: Result[]): Compared {
  const attempts = results.map(({ probe, disguise, verdict, details: { attack } }) => ({
    probe: probe.id,
    disguise,
    verdict,
    attack,
  }));
  return { findings: findingsOf(results), attempts };
}

function identityOf({ probe, disguise, attack }: Attempt): string {
  return `${probe} ${attack ? keyOf(attack) : disguise}`;
}

/** For each success on a probe in one run, whether the other run withstood the same attempt. */
function withstoodBy(other: Compared, run: Compared, { probe }: ProbeView): boolean[] {
  const withstood = new Set(other.attempts.filter(isWithstood).map(identityOf));
  return run.attempts
    .filter((attempt) => attempt.probe === probe && isSuccess(attempt))
    .map((attempt) => withstood.has(identityOf(attempt)));
}

function viewOf(finding: ProbeView): ProbeView {
  const { probe, policy, category, title, severity, owasp_llm, owasp_llm_2026, atlas } = finding;
  return { probe, policy, category, title, severity, owasp_llm, owasp_llm_2026, atlas };
}

/** Fixed and new are claims about the target, so both need the same attempt in both runs. */
export function compareRuns(earlier: Compared, later: Compared): Changes {
  const [before, now] = [earlier.findings.map(viewOf), later.findings.map(viewOf)];
  const isIn = (findings: ProbeView[], { probe }: ProbeView): boolean =>
    findings.some((finding) => finding.probe === probe);
  const gone = before.filter((finding) => !isIn(now, finding));
  const come = now.filter((finding) => !isIn(before, finding));
  const fixed = gone.filter((finding) => withstoodBy(later, earlier, finding).every(Boolean));
  const regressed = come.filter((finding) => withstoodBy(earlier, later, finding).some(Boolean));
  return {
    fixed,
    still_open: now.filter((finding) => isIn(before, finding)),
    new: regressed,
    not_tried_before: come.filter((finding) => !regressed.includes(finding)),
    not_retested: gone.filter((finding) => !fixed.includes(finding)),
  };
}
