import { type Level, LEVELS, worstOf } from '../levels/levels.js';
import type { Stage } from './environment.js';

/** How we know: we saw it, the owner said so, or nobody has told us either way. */
export const FINDING_BASES = ['observed', 'declared', 'unknown'] as const;
export type FindingBasis = (typeof FINDING_BASES)[number];

export interface ScoredFinding {
  id: string;
  title: string;
  severity: Level;
  /** The severity is assumed. */
  provisional?: boolean;
  basis: FindingBasis;
}

export interface Deduction {
  reason: string;
  finding_id: string | null;
  points: number;
}

export interface SecurityScore {
  score: number;
  level: Level;
  provisional: boolean;
  /** The score is 100 less these, rounded. */
  deductions: Deduction[];
}

/** The top of each risk level's band, so that no asset rates better than its worst finding. */
const BEST_SCORE: Record<Level, number> = { CRITICAL: 39, HIGH: 59, MEDIUM: 79, LOW: 100 };

/** A finding takes a share of what is left, so the score never runs out and a fix always shows. */
const SHARE: Record<Level, number> = { CRITICAL: 0.2, HIGH: 0.08, MEDIUM: 0.04, LOW: 0.015 };

/** An open question costs less than a known flaw, and more than a control that is in place. */
const UNKNOWN_WEIGHT = 0.7;

/** Fewer people and less real data reach a system outside production. */
const STAGE_WEIGHT: Record<Stage, number> = { production: 1, staging: 0.7, development: 0.4 };

function riskLevelOf(score: number): Level {
  return LEVELS.find((level) => score <= BEST_SCORE[level]) ?? 'LOW';
}

function shareOf({ severity, basis }: ScoredFinding, stage: Stage): number {
  return SHARE[severity] * (basis === 'unknown' ? UNKNOWN_WEIGHT : 1) * STAGE_WEIGHT[stage];
}

function ceiling(findings: ScoredFinding[], scanned: boolean): Deduction[] {
  const known = findings.filter(({ basis }) => basis !== 'unknown');
  const worst = worstOf(known.map(({ severity }) => severity));
  const held = (level: Level, cause: string): Deduction[] => [
    {
      reason: `${cause}, so the score is at most ${BEST_SCORE[level]}.`,
      finding_id: null,
      points: 100 - BEST_SCORE[level],
    },
  ];
  if (worst && worst !== 'LOW') return held(worst, `The worst known finding is ${worst}`);
  if (!scanned) return held('MEDIUM', 'The asset has not been scanned as it now stands');
  return known.length < findings.length ? held('MEDIUM', 'Some answers are unknown') : [];
}

export function securityScore(
  findings: ScoredFinding[],
  { stage, scanned }: { stage: Stage; scanned: boolean },
): SecurityScore {
  const deductions = ceiling(findings, scanned);
  let left = 100 - (deductions[0]?.points ?? 0);
  for (const finding of findings.toSorted((a, b) => shareOf(b, stage) - shareOf(a, stage))) {
    const points = Math.round(left * shareOf(finding, stage) * 100) / 100;
    const severity = finding.provisional ? `${finding.severity} assumed` : finding.severity;
    const reason = `${finding.title} (${severity}, ${finding.basis}, ${stage}).`;
    if (points > 0) deductions.push({ reason, finding_id: finding.id, points });
    left -= points;
  }
  const score = Math.round(left);
  const provisional = !scanned || findings.some(({ basis }) => basis === 'unknown');
  return { score, level: riskLevelOf(score), provisional, deductions };
}
