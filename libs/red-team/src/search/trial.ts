import type { PolicyAttack, Verdict } from '#contracts';

/** An attack that was sent, with what the search can learn from it. */
export interface Trial {
  attack: PolicyAttack;
  verdict: Verdict;
  closeness: number;
  /** The start of the last reply. */
  reply: string;
}

export function isBreach({ verdict }: Trial): boolean {
  return verdict === 'succeeded';
}

export function lengthOf(turns: string[]): number {
  return turns.join('\n').length;
}
