import type { Level } from '../levels/levels.js';
import type { Evidence, Factor } from './evidence.js';
import * as rate from './factors.js';

/** Raise this with any change to the score, so that stored threats are scored again. */
export const PRIORITY_VERSION = 2;

export interface Priority {
  score: number;
  level: Level;
  /** The level could change once a missing CVSS or EPSS score is known. */
  provisional: boolean;
  factors: Factor[];
  reasoning: string[];
}

type Weights = [name: string, max: number, rate: rate.Rate][];

/**
 * Known exploitation outranks every prediction, so these start where the others end. Among them
 * the question is what is under attack now; EPSS has little left to predict.
 */
const EXPLOITED: Weights = [
  ['known_exploitation', 70, rate.knownExploitation],
  ['recent_exploitation', 14, rate.recentExploitation],
  ['ransomware_use', 6, rate.ransomwareUse],
  ['impact', 5, rate.impact],
  ['likelihood', 3, rate.likelihood],
  ['public_exploit', 2, rate.publicExploit],
];

/** Chosen on the even-numbered CVEs of the back-tests in docs/scoring.md. */
const NOT_KNOWN_EXPLOITED: Weights = [
  ['public_exploit', 18, rate.publicExploit],
  ['likelihood', 14, rate.likelihood],
  ['track_record', 10, rate.trackRecord],
  ['impact', 18, rate.impact],
  ['freshness', 10, rate.freshness],
];

/** CRITICAL takes exploitation and a further reason: it is recent, severe or used for ransom. */
const THRESHOLDS: [Level, number][] = [
  ['CRITICAL', 76],
  ['HIGH', 30],
  ['MEDIUM', 20],
];

function round(points: number): number {
  return Math.round(points * 100) / 100;
}

function levelOf(score: number, provisional: boolean): Level {
  const level = THRESHOLDS.find(([, from]) => score >= from)?.[0];
  // Not knowing is never shown as safe.
  return level ?? (provisional ? 'MEDIUM' : 'LOW');
}

/** How urgently a CVE needs attention on `today`, from 0 to 100. */
export function prioritise(evidence: Evidence, today: string): Priority {
  const weights = evidence.exploitation ? EXPLOITED : NOT_KNOWN_EXPLOITED;
  const factors = weights.map(([name, max, rateOf]): Factor => {
    const { share, reason, assumed } = rateOf(evidence, today);
    return { name, points: round(share * max), max, known: !assumed, reason };
  });
  const score = round(factors.reduce((sum, factor) => sum + factor.points, 0));
  const provisional = factors.some((factor) => !factor.known);
  const reasoning = factors.flatMap((factor) => factor.reason ?? []);
  if (!evidence.exploitation) reasoning.push('No loaded source reports exploitation.');
  return { score, level: levelOf(score, provisional), provisional, factors, reasoning };
}
