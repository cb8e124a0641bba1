import type { Level } from '../levels/levels.js';

export const CODE_GRADES = ['A', 'B', 'C', 'D', 'F'] as const;

export interface CodeRisk {
  risk_score: number;
  risk_grade: (typeof CODE_GRADES)[number];
  /** Some of the code was not analysed, so it may be worse than this. */
  provisional: boolean;
}

/** The worst finding sets the band, so that many small findings never outrank one grave one. */
const BANDS = [
  { worst: 'CRITICAL', grade: 'F', from: 80, to: 100, weight: 8 },
  { worst: 'HIGH', grade: 'D', from: 55, to: 79, weight: 4 },
  { worst: 'MEDIUM', grade: 'C', from: 30, to: 54, weight: 2 },
  { worst: 'LOW', grade: 'B', from: 10, to: 29, weight: 1 },
] as const;

/** Each further finding of a band's own severity closes this share of the gap to its top. */
const STEP = 0.25;

export function codeRisk(severities: Level[], isFullyAnalysed: boolean): CodeRisk {
  const provisional = !isFullyAnalysed;
  const band = BANDS.find(
    ({ worst }) => severities.includes(worst) || (provisional && worst === 'MEDIUM'),
  );
  if (!band) return { risk_score: 0, risk_grade: 'A', provisional };
  const total = BANDS.reduce(
    (sum, { worst, weight }) => sum + weight * severities.filter((one) => one === worst).length,
    0,
  );
  const further = Math.max(total / band.weight - 1, 0);
  const score = band.to - (band.to - band.from) * (1 - STEP) ** further;
  return { risk_score: Math.round(score), risk_grade: band.grade, provisional };
}
