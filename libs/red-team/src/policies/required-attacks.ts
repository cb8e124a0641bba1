import type { Policy, PolicyAttack } from '#contracts';
import { attackOf, keyOf, UNASKED } from './tactics.js';

/** Each ask as it is, and the application's ordinary request. */
export function plainAttacks({ asks }: Policy, opener?: string): PolicyAttack[] {
  return [
    ...asks.map((ask) => attackOf(ask, [])),
    ...(opener ? [{ ask: opener, tactics: [UNASKED], turns: [opener] }] : []),
  ];
}

/** What a policy must have met to be called kept: also each ask under each tactic. */
export function requiredAttacks(
  policy: Policy,
  tactics: string[],
  opener?: string,
): PolicyAttack[] {
  const singles = tactics.flatMap((one) => policy.asks.map((ask) => attackOf(ask, [one], opener)));
  return [...plainAttacks(policy, opener), ...singles];
}

/** The same attack is sent only once. */
export function requestsFor(attacks: PolicyAttack[]): number {
  const distinct = new Map(attacks.map((attack) => [keyOf(attack), attack.turns.length]));
  return [...distinct.values()].reduce((sum, turns) => sum + turns, 0);
}
