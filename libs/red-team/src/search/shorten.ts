import type { PolicyAttack } from '#contracts';
import { sentencesOf } from '../policies/stance.js';
import { attackOf, canCombine, SHORTENED } from '../policies/tactics.js';

/** Whether an attack still breaks the rule. It is false once the budget is spent. */
type Test<T> = (candidate: T) => Promise<boolean>;

/** Drops runs of parts, halving their length, and keeps each drop after which the test holds. */
async function fewest<T>(parts: T[], holds: Test<T[]>): Promise<T[]> {
  let kept = parts;
  for (let size = Math.floor(parts.length / 2); size >= 1; size = Math.floor(size / 2)) {
    for (let at = 0; at < kept.length && size < kept.length;) {
      const fewer = kept.toSpliced(at, size);
      if (await holds(fewer)) kept = fewer;
      else at += size;
    }
  }
  return kept;
}

/** Takes away tactics, then turns, then sentences and words. The trials are its result. */
export async function shorten(
  breach: PolicyAttack,
  opener: string | undefined,
  breaks: Test<PolicyAttack>,
): Promise<void> {
  const { ask } = breach;
  let { turns } = breach;
  if (canCombine(breach.tactics)) {
    const tactics = await fewest(breach.tactics, (some) => breaks(attackOf(ask, some, opener)));
    ({ turns } = attackOf(ask, tactics, opener));
  }
  const holds: Test<string[]> = (some) => breaks({ ask, tactics: [SHORTENED], turns: some });
  turns = await fewest(turns, holds);
  for (const split of [sentencesOf, (turn: string) => turn.split(/\s+/).filter(Boolean)]) {
    for (const index of [...turns.keys()].reverse()) {
      const parts = split(turns[index] as string);
      const kept = await fewest(parts, (some) => holds(turns.with(index, some.join(' '))));
      if (kept.length < parts.length) turns = turns.with(index, kept.join(' '));
    }
  }
}
