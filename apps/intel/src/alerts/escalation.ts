import type { Escalation } from '#contracts';
import { isAtLeast, type Level } from '#scoring';
import type { MergedThreat } from '../store/scoring/merge-claims.js';

export interface ScoredThreat {
  threat: MergedThreat;
  level: Level;
  score: number;
}

interface Cause {
  source: string;
  epssJumped: boolean;
}

/**
 * Why a threat is more urgent than it was. Both versions are scored in the same context, so only a
 * change in the threat's own evidence counts.
 */
export function escalations(
  before: ScoredThreat | null,
  after: ScoredThreat,
  cause: Cause,
): Escalation[] {
  const gained = (has: (threat: MergedThreat) => unknown): boolean =>
    Boolean(has(after.threat)) && !(before && has(before.threat));
  const tests: Partial<Record<Escalation, boolean>> = {
    added_to_kev: gained(({ kev }) => kev),
    ransomware_use:
      gained(({ kev }) => kev?.ransomware) ||
      gained(({ evidence }) => evidence.exploitation?.ransomware),
    exploited: gained(({ evidence }) => evidence.exploitation),
    exploit_published: gained(({ evidence }) => evidence.exploit?.maturity === 'weaponised'),
    epss_jump: cause.epssJumped,
  };
  const reasons = (Object.keys(tests) as Escalation[]).filter((reason) => tests[reason]);
  // KEV edits the text and dates of its entries. That can move a score, but deserves no alert.
  if (cause.source === 'cisa-kev' && reasons.length === 0) return [];
  const rose = isAtLeast(after.level, 'HIGH') && !(before && isAtLeast(before.level, after.level));
  return rose ? [...reasons, 'level_raised'] : reasons;
}
