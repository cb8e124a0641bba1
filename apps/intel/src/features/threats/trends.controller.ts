import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { type Caller, threatTrends, type TrendQuery, type TrendReply, utcDay } from '#contracts';
import { Handles, queryRows } from '#platform';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';

type Step = TrendQuery['by'];

interface Count {
  start: string;
  level: string;
  total: number;
}

@Controller()
export class TrendsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly contexts: ScoringContexts,
  ) {}

  @Handles(threatTrends)
  async trends({ caller, query }: { caller: Caller; query: TrendQuery }): Promise<TrendReply> {
    const { newestAt } = await this.contexts.current(this.dataSource.manager);
    if (!newestAt) return { data: { periods: [] }, as_of: null };

    const starts = periodStarts(query.by, newestAt);
    const recent = new ThreatFilter(caller);
    recent.where(`published >= ${recent.value(`${starts[0]}T00:00Z`)}`);
    const published = await this.count(recent, query.by, `published AT TIME ZONE 'UTC'`);
    const inKev = new ThreatFilter(caller).where('kev');
    const added = await this.count(inKev, query.by, `evidence -> 'exploitation' ->> 'since'`);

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

  private count(filter: ThreatFilter, step: Step, time: string): Promise<Count[]> {
    const start = `date_trunc(${filter.value(step)}, (${time})::timestamp)`;
    return queryRows<Count>(
      this.dataSource.manager,
      `SELECT to_char(${start}, 'YYYY-MM-DD') AS start, level, count(*)::int AS total
       FROM intel.threats WHERE level IS NOT NULL AND ${filter.sql} GROUP BY 1, 2`,
      filter.values.all,
    );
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
