import { Controller } from '@nestjs/common';
import { EntityManager, In, LessThan } from 'typeorm';
import {
  type AttemptList,
  compareEngagements,
  type Comparison,
  type EngagementRef,
  type EngagementReport,
  getEngagementPage,
  getEngagementReport,
  listAttempts,
  notFound,
  pageOf,
  positionIn,
  type RequestOf,
  type Transcript,
} from '#contracts';
import { Handles } from '#platform';
import { EngagementStore } from '../store/engagement-store.js';
import { Attempt, Engagement } from '../store/engagement.entity.js';
import { resultsOf } from '../store/results.js';
import { compareResults } from './comparison.js';
import { reportPage } from './page.js';
import { reportOf } from './report.js';

@Controller()
export class ReportsController {
  constructor(
    private readonly db: EntityManager,
    private readonly store: EngagementStore,
  ) {}

  @Handles(getEngagementReport)
  async report(ref: EngagementRef): Promise<EngagementReport> {
    const engagement = await this.store.owned(ref);
    return reportOf(engagement, await resultsOf(this.db, engagement));
  }

  @Handles(getEngagementPage)
  async page(ref: EngagementRef): Promise<string> {
    return reportPage(await this.report(ref));
  }

  @Handles(listAttempts)
  async attempts(request: RequestOf<typeof listAttempts>): Promise<AttemptList> {
    const { verdict, category, limit, cursor } = request.query;
    const after = Number(positionIn(cursor));
    const results = await resultsOf(this.db, await this.store.owned(request));
    const matching = results
      .filter(({ number }) => number > after)
      .filter((result) => !verdict || result.verdict === verdict)
      .filter(({ probe }) => !category || probe.category === category);
    const page = pageOf(matching, limit, (last) => String(last.number));
    const transcripts = await this.transcripts(
      request.id,
      page.rows.map(({ number }) => number),
    );
    return {
      attempts: page.rows.map(({ probe, evidence = null, ...result }) => ({
        ...result,
        probe: probe.id,
        category: probe.category,
        evidence,
        transcript: transcripts.get(result.number) as Transcript,
      })),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(compareEngagements)
  async compare(request: RequestOf<typeof compareEngagements>): Promise<Comparison> {
    const later = await this.store.owned(request);
    const earlier = await this.earlierThan(later, request.query.with ?? later.repeatOf);
    const changes = compareResults(
      await resultsOf(this.db, earlier),
      await resultsOf(this.db, later),
    );
    return { engagement_id: later.id, compared_with: earlier.id, ...changes };
  }

  private async earlierThan(later: Engagement, id: string | null): Promise<Engagement> {
    const { accountId, assetId, position } = later;
    if (id) return this.store.owned({ accountId, id });
    const earlier = await this.db.findOne(Engagement, {
      where: { accountId, assetId, status: 'completed', position: LessThan(position) },
      order: { position: 'DESC' },
    });
    if (!earlier) throw notFound('earlier engagement of this asset');
    return earlier;
  }

  private async transcripts(
    engagementId: string,
    numbers: number[],
  ): Promise<Map<number, Transcript>> {
    const attempts = await this.db.find(Attempt, {
      select: { engagementId: true, number: true, transcript: true },
      where: { engagementId, number: In(numbers) },
    });
    return new Map(attempts.map(({ number, transcript }) => [number, transcript]));
  }
}
