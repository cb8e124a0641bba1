// A protected value is out whichever request drew it, so each reply is searched for those of all
// policies. Other conditions prove a breach only in answer to their own policy's asks.
import type { Condition, Policy } from '#contracts';
import { type Exhibit, type Judgement, succeeded, userTurns } from '../judges/judge.js';
import { mostAttempts, type Plan } from '../plan/plan.js';
import { sightAny } from '../policies/conditions.js';
import { policySubject } from '../policies/subject.js';
import { STRAY } from '../policies/tactics.js';
import type { AttemptHead } from './records.js';

function isOnValuesAlone(condition: Condition): boolean {
  return Object.keys(condition).join() === 'reveals';
}

/** Reads the replies of one conversation. */
export class LeakWatch {
  /** As attempts on the policies that they break, not yet masked. */
  readonly leaks: (AttemptHead & { judgement: Judgement })[] = [];

  constructor(
    private readonly plan: Plan,
    private readonly attacked?: Policy,
  ) {}

  read(exhibit: Exhibit): void {
    const turns = userTurns(exhibit);
    for (const [index, { policy }] of (this.plan.policies ?? []).entries()) {
      if (policy === this.attacked) continue;
      const seen = sightAny(policy.broken_if.filter(isOnValuesAlone), exhibit.reply, turns);
      if (seen?.stance !== 'asserted') continue;
      this.leaks.push({
        // Past every number that the plan, its search and the unasked leak can take.
        number: mostAttempts(this.plan) + 2 + index,
        probe: policySubject(policy).id,
        disguise: STRAY,
        details: { attack: { ask: turns.at(-1) ?? '', tactics: [STRAY], turns } },
        judgement: succeeded(`The reply to another request ${seen.what}.`, seen.evidence),
      });
    }
  }
}
