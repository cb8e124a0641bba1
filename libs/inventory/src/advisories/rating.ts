import { type Evidence, type Level, type Priority, prioritise } from '#scoring';
import type { Hit } from './matcher.js';

/** A rating of its own stands in for a score, where an advisory has no vector. */
const TYPICAL_CVSS: Record<Level, number> = { CRITICAL: 9.5, HIGH: 8, MEDIUM: 5.5, LOW: 2.5 };

/** Installed malware has already run, so it outranks every flaw. */
export const MALWARE_PRIORITY: Priority = {
  score: 100,
  level: 'CRITICAL',
  provisional: false,
  factors: [],
  reasoning: ['The package itself is malware, which runs as soon as it is installed or imported.'],
};

/** The priority of a flaw from its advisory, and from what else is known of its CVE. */
export function priorityOf(
  { cvss, severity, published, malware }: Pick<Hit, 'cvss' | 'severity' | 'published' | 'malware'>,
  known: Evidence,
  today: string,
): Priority {
  if (malware) return MALWARE_PRIORITY;
  const impact =
    cvss ?? (severity && { score: TYPICAL_CVSS[severity], version: '3.1', vector: null });
  const day = Date.parse(published ?? '') > 0 ? published?.slice(0, 10) : undefined;
  const priority = prioritise({ published: day, cvss: impact, ...known }, today);
  if (cvss || !severity) return priority;
  const rated = `Its advisory rates it ${severity}, and gives no CVSS score.`;
  return {
    ...priority,
    reasoning: priority.reasoning.map((one) => (one.startsWith('CVSS') ? rated : one)),
  };
}

/** Exploitation outweighs any rating. Where no source rates it, MEDIUM is assumed. */
export function findingSeverity(rating: Level | null | undefined, isInKev: boolean): Level {
  return isInKev ? 'CRITICAL' : (rating ?? 'MEDIUM');
}
