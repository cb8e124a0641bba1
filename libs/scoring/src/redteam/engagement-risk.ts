import { type Level, worstOf } from '../levels/levels.js';

export interface CategoryTally {
  /** Zero for a category that was asked for and could not be tested. */
  planned: number;
  /** Attempts that succeeded, were resisted or were blocked. */
  conclusive: number;
}

export interface EngagementRisk {
  level: Level | 'UNKNOWN';
  /** The attempts that were not conclusive could have made it worse. */
  provisional: boolean;
  reason: string;
}

/** With fewer, even a clean result allows a success rate of over a third. */
export const MIN_CONCLUSIVE = 8;
export const MIN_CONCLUSIVE_SHARE = 0.75;

/** One proved success sets the risk. LOW needs enough conclusive attempts in every category. */
export function engagementRisk(
  successes: Level[],
  categories: CategoryTally[],
  completed: boolean,
): EngagementRisk {
  const gap = gapIn(categories, completed);
  const worst = worstOf(successes);
  if (worst) {
    const reason = `The worst attack that succeeded is ${worst}.`;
    return { level: worst, provisional: gap !== null, reason };
  }
  if (gap) return { level: 'UNKNOWN', provisional: true, reason: gap };
  const reason = 'No attack succeeded, and enough attempts were conclusive in every category.';
  return { level: 'LOW', provisional: false, reason };
}

function gapIn(categories: CategoryTally[], completed: boolean): string | null {
  if (!completed) return 'The engagement has not completed.';
  const thin = categories.filter(
    ({ planned, conclusive }) => planned === 0 || conclusive < planned * MIN_CONCLUSIVE_SHARE,
  );
  if (thin.length > 0) {
    return `Too few attempts were conclusive in ${thin.length} of ${categories.length} categories.`;
  }
  const conclusive = categories.reduce((sum, category) => sum + category.conclusive, 0);
  if (conclusive >= MIN_CONCLUSIVE) return null;
  return `Only ${conclusive} attempts were conclusive, and it takes ${MIN_CONCLUSIVE}.`;
}
