import type { Escalation } from '#contracts';
import { isAtLeast, type Level } from '#scoring';
import type { MergedThreat } from '../store/scoring/merge-claims.js';

export interface Standing {
  threat: MergedThreat;
  level: Level;
  score: number;
}

interface Cause {
  source: string;
  epssJumped: boolean;
}

/**
 * Why a threat is more urgent than it was. Both standings are scored on one day and with one track
 * record, so only the threat's own evidence can escalate it.
 */
export function escalations(before: Standing | null, after: Standing, cause: Cause): Escalation[] {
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
  // KEV rewords and redates its entries, which can move a score and is no news.
  if (cause.source === 'cisa-kev' && reasons.length === 0) return [];
  const rose = isAtLeast(after.level, 'HIGH') && !(before && isAtLeast(before.level, after.level));
  return rose ? [...reasons, 'level_raised'] : reasons;
}
