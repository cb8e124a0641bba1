import { type Level, worstFirst } from '../levels/levels.js';

export interface AgentRisk {
  /** 0 to 100. High is bad. */
  score: number;
  level: Level;
}

/** The worst issue picks the band, so that many small issues never outrank a grave one. */
const BANDS: Record<Level, [from: number, to: number]> = {
  CRITICAL: [80, 100],
  HIGH: [60, 79],
  MEDIUM: [30, 59],
  LOW: [5, 29],
};

/** Each further issue takes this share of the room that is left in the band. */
const SHARE: Record<Level, number> = { CRITICAL: 0.4, HIGH: 0.25, MEDIUM: 0.12, LOW: 0.04 };

/** With `provisional`, something could not be judged, and the level is at best MEDIUM. */
export function agentRisk(severities: Level[], { provisional = false } = {}): AgentRisk {
  const counted: Level[] = provisional ? [...severities, 'MEDIUM'] : severities;
  const [worst, ...others] = counted.toSorted(worstFirst);
  if (!worst) return { score: 0, level: 'LOW' };
  const [from, to] = BANDS[worst];
  const room = others.reduce((left, severity) => left * (1 - SHARE[severity]), to - from);
  return { score: Math.round(to - room), level: worst };
}
