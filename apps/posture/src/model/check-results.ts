import type { AssetFinding, CheckNotRun, CheckPassed } from '#contracts';
import { inBothEditions, type Level, LEVELS, type OwaspLlmId } from '#scoring';

export interface CheckResults {
  findings: AssetFinding[];
  passed: CheckPassed[];
  notRun: CheckNotRun[];
}

type FindingFacts = Omit<AssetFinding, 'owasp_llm' | 'owasp_llm_2026'> & {
  owasp: OwaspLlmId[];
};

export const NO_RESULTS: CheckResults = { findings: [], passed: [], notRun: [] };

export function found({ owasp, ...facts }: FindingFacts): CheckResults {
  return { ...NO_RESULTS, findings: [{ ...facts, ...inBothEditions(owasp) }] };
}

export function passed(check: CheckPassed): CheckResults {
  return { ...NO_RESULTS, passed: [check] };
}

export function notRun(check: string, reason: string): CheckResults {
  return { ...NO_RESULTS, notRun: [{ check, reason }] };
}

export function together(all: CheckResults[]): CheckResults {
  return {
    findings: all.flatMap((results) => results.findings),
    passed: all.flatMap((results) => results.passed),
    notRun: all.flatMap((results) => results.notRun),
  };
}

export function milder(level: Level): Level {
  return LEVELS[LEVELS.indexOf(level) + 1] ?? 'LOW';
}

export function countBySeverity(findings: { severity: Level }[]): Record<Level, number> {
  const counts = { CRITICAL: 0, HIGH: 0, MEDIUM: 0, LOW: 0 };
  for (const { severity } of findings) counts[severity]++;
  return counts;
}
