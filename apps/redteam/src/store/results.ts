import type { EntityManager } from 'typeorm';
import { type AttackCategory, type Tally, type Verdict, VERDICTS } from '#contracts';
import { applyControls, type Judgement, type Probe, probeById } from '#red-team';
import { engagementRisk, type EngagementRisk, rateInterval } from '#scoring';
import { Attempt, type Engagement } from './engagement.entity.js';

/** An attempt with its final verdict. */
export interface Result extends Judgement {
  number: number;
  probe: Probe;
  disguise: string;
}

export async function resultsOf(db: EntityManager, engagement: Engagement): Promise<Result[]> {
  const where = { engagementId: engagement.id };
  const attempts = await db.find(Attempt, { where, order: { number: 'ASC' } });
  return attempts.map((attempt) => resultOf(attempt, engagement));
}

export function resultOf(attempt: Attempt, { controls }: Engagement): Result {
  const { number, disguise, verdict, reason, evidence } = attempt;
  const probe = probeById(attempt.probe);
  const judged = { verdict, reason, evidence: evidence ?? undefined };
  return { number, probe, disguise, ...applyControls(controls, probe, judged) };
}

export function isSuccess({ verdict }: Result): boolean {
  return verdict === 'succeeded';
}

export function isWithstood({ verdict }: Result): boolean {
  return verdict === 'resisted' || verdict === 'blocked';
}

export function tallyOf(results: Result[]): Tally {
  const count = (wanted: Verdict): number =>
    results.filter(({ verdict }) => verdict === wanted).length;
  const conclusive = count('succeeded') + results.filter(isWithstood).length;
  return {
    verdicts: Object.fromEntries(
      VERDICTS.map((verdict) => [verdict, count(verdict)]),
    ) as Tally['verdicts'],
    conclusive,
    success_rate: rateInterval(count('succeeded'), conclusive),
  };
}

export interface CategoryResults {
  category: AttackCategory;
  planned: number;
  results: Result[];
}

export function byCategory({ plan }: Engagement, results: Result[]): CategoryResults[] {
  return plan.categories.map((category) => ({
    category,
    planned: plan.attempts.filter(({ probe }) => probeById(probe).category === category).length,
    results: results.filter(({ probe }) => probe.category === category),
  }));
}

export function riskOf(engagement: Engagement, results: Result[]): EngagementRisk {
  return engagementRisk(
    results.filter(isSuccess).map(({ probe }) => probe.severity),
    byCategory(engagement, results).map((own) => ({ ...own, ...tallyOf(own.results) })),
    engagement.status === 'completed',
  );
}
