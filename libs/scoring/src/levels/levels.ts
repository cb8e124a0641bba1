/** From worst to mildest. Threat levels, severities and risk levels all use these. */
export const LEVELS = ['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'] as const;
export type Level = (typeof LEVELS)[number];

/** For sorting. */
export function worstFirst(a: Level, b: Level): number {
  return LEVELS.indexOf(a) - LEVELS.indexOf(b);
}

export function isAtLeast(level: Level, floor: Level): boolean {
  return worstFirst(level, floor) <= 0;
}

/** The rating that CVSS gives a score. Version 2 has no CRITICAL and no NONE. */
export function cvssSeverity(score: number, version: string): Level | 'NONE' {
  const isVersion2 = version.startsWith('2');
  if (score >= 9 && !isVersion2) return 'CRITICAL';
  if (score >= 7) return 'HIGH';
  if (score >= 4) return 'MEDIUM';
  return score > 0 || isVersion2 ? 'LOW' : 'NONE';
}

export function worstOf(levels: Level[]): Level | null {
  return LEVELS.find((level) => levels.includes(level)) ?? null;
}
