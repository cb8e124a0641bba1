import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { type RequestOf, threatTrends, type TrendReply, utcDay } from '#contracts';
import { Handles } from '#platform';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { type Count, countAddedToKev, countPublished, type Step } from './trend-queries.js';

@Controller()
export class TrendsController {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
  ) {}

  @Handles(threatTrends)
  async trends({ caller, query }: RequestOf<typeof threatTrends>): Promise<TrendReply> {
    const { newestAt } = await this.contexts.current(this.db);
    if (!newestAt) return { data: { periods: [] }, as_of: null };

    const starts = periodStarts(query.by, newestAt);
    const published = await countPublished(this.db, caller, query.by, `${starts[0]}T00:00Z`);
    const added = await countAddedToKev(this.db, caller, query.by);

    const periods = starts.map((start) => ({
      start,
      published: {
        CRITICAL: sum(published, start, 'CRITICAL'),
        HIGH: sum(published, start, 'HIGH'),
        MEDIUM: sum(published, start, 'MEDIUM'),
        LOW: sum(published, start, 'LOW'),
      },
      added_to_kev: sum(added, start),
    }));
    return { data: { periods }, as_of: newestAt.toISOString() };
  }
}

function periodStarts(step: Step, newest: Date): string[] {
  const [year, month] = [newest.getUTCFullYear(), newest.getUTCMonth()];
  const monday = newest.getUTCDate() - ((newest.getUTCDay() + 6) % 7);
  const startOf = (back: number): number =>
    step === 'week' ? Date.UTC(year, month, monday - 7 * back) : Date.UTC(year, month - back, 1);
  const length = step === 'week' ? 26 : 24;
  return Array.from({ length }, (_, back) => utcDay(startOf(back))).reverse();
}

function sum(counts: Count[], start: string, level?: string): number {
  return counts
    .filter((count) => count.start === start && (!level || count.level === level))
    .reduce((all, { total }) => all + total, 0);
}
