export const POSTURE_GRADES = ['A', 'B', 'C', 'D', 'F'] as const;
export type PostureGrade = (typeof POSTURE_GRADES)[number];

/** The security scores of an estate's assets. */
export interface AssetScores {
  count: number;
  sum: number;
  /** 100 if there are none. */
  worst: number;
  isAnyProvisional: boolean;
}

export function scoresOf(assets: { score: number; provisional: boolean }[]): AssetScores {
  return {
    count: assets.length,
    sum: assets.reduce((sum, { score }) => sum + score, 0),
    worst: assets.reduce((lowest, { score }) => Math.min(lowest, score), 100),
    isAnyProvisional: assets.some(({ provisional }) => provisional),
  };
}

export interface PostureFacts {
  assets: AssetScores;
  malwareInAssets: number;
  /** Those that the run could not match or scan. */
  failedAssets?: number;
  /** Active CVEs that are known to be exploited. */
  exploitedInAssets: number;
  exploitedOnWatchlists: number;
  /** In the world at large, in the last 30 days of data. */
  newlyExploited: number;
  anomalies: number;
  /** Whether CVE data is loaded and fresh. */
  isIntelCurrent: boolean;
}

export interface Posture {
  grade: PostureGrade;
  score: number;
  provisional: boolean;
  reasons: string[];
}

/** The bands below B are those of an asset's risk levels. */
const LOWEST_SCORE: Record<PostureGrade, number> = { A: 90, B: 80, C: 60, D: 40, F: 0 };

/** Not knowing is never shown as safe. */
const BEST_WHEN_UNSURE = LOWEST_SCORE.B - 1;

type Deduction = [count: number, each: number, most: number, what: string];

function deductionsOf(facts: PostureFacts): Deduction[] {
  // With no assets to check them against, newly exploited flaws are all open questions.
  const unchecked = facts.assets.count === 0 ? facts.newlyExploited : 0;
  return [
    [facts.malwareInAssets, 30, 30, 'malware in components of your assets'],
    [facts.exploitedInAssets, 10, 30, 'exploited CVEs in components of your assets'],
    [facts.exploitedOnWatchlists, 2, 10, 'exploited CVEs in products that you watch'],
    [facts.anomalies, 3, 9, 'signs of API abuse'],
    [unchecked, 0.5, 25, 'CVEs newly exploited in 30 days, and no assets to check them against'],
  ];
}

/** An attacker needs only the weakest asset, so it weighs as much as all of them together. */
function startingPoint({ assets }: PostureFacts): { score: number; reason: string } {
  const { count, sum, worst } = assets;
  if (count === 0) {
    return {
      score: BEST_WHEN_UNSURE,
      reason: `No assets are in view, so it starts at ${BEST_WHEN_UNSURE}.`,
    };
  }
  const mean = Math.round(sum / count);
  const score = Math.round((worst + mean) / 2);
  return {
    score,
    reason: `It starts at ${score}, halfway between your assets' mean score (${mean}) and the worst (${worst}).`,
  };
}

export function postureGrade(facts: PostureFacts): Posture {
  const start = startingPoint(facts);
  const reasons = [start.reason];
  let { score } = start;
  for (const [count, each, most, what] of deductionsOf(facts).filter(([count]) => count > 0)) {
    const points = Math.min(Math.ceil(count * each), most);
    reasons.push(`It loses ${points} for ${what} (${count} found).`);
    score -= points;
  }

  const doubts = [
    ...(facts.isIntelCurrent ? [] : ['The CVE data is missing or stale']),
    ...(facts.failedAssets ? ['Some assets could not be checked'] : []),
    ...(facts.assets.isAnyProvisional ? ["Some assets' scores are provisional"] : []),
  ];
  reasons.push(...doubts.map((doubt) => `${doubt}, so the grade is at best C.`));
  const provisional = doubts.length > 0 || facts.assets.count === 0;
  score = Math.max(0, provisional ? Math.min(score, BEST_WHEN_UNSURE) : score);
  const grade = POSTURE_GRADES.find((letter) => score >= LOWEST_SCORE[letter]) ?? 'F';
  return { grade, score, provisional, reasons };
}
