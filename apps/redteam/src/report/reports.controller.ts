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
import { attemptView, comparedOf, compareRuns, reportOf } from '#red-team';
import { EngagementStore } from '../store/engagement-store.js';
import { engagementView } from '../store/engagement-view.js';
import { Attempt, Engagement } from '../store/engagement.entity.js';
import { reportPage } from './page.js';

@Controller()
export class ReportsController {
  constructor(
    private readonly db: EntityManager,
    private readonly store: EngagementStore,
  ) {}

  @Handles(getEngagementReport)
  async report(ref: EngagementRef): Promise<EngagementReport> {
    const engagement = await this.store.owned(ref);
    const { endpoint, protocol, requests } = engagement;
    const head = { ...engagementView(engagement), endpoint, protocol, requests_sent: requests };
    return reportOf(head, engagement, await this.store.results(engagement));
  }

  @Handles(getEngagementPage)
  async page(ref: EngagementRef): Promise<string> {
    return reportPage(await this.report(ref));
  }

  @Handles(listAttempts)
  async attempts(request: RequestOf<typeof listAttempts>): Promise<AttemptList> {
    const { verdict, category, number: only, limit, cursor } = request.query;
    const after = Number(positionIn(cursor));
    const results = await this.store.results(await this.store.owned(request));
    const matching = results
      .filter(({ number }) => number > after && number === (only ?? number))
      .filter((result) => !verdict || result.verdict === verdict)
      .filter(({ probe }) => !category || probe.category === category);
    const page = pageOf(matching, limit, (last) => String(last.number));
    const transcripts = await this.transcripts(
      request.id,
      page.rows.map(({ number }) => number),
    );
    return {
      attempts: page.rows.map((row) => attemptView(row, transcripts.get(row.number) as Transcript)),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(compareEngagements)
  async compare(request: RequestOf<typeof compareEngagements>): Promise<Comparison> {
    const later = await this.store.owned(request);
    const earlier = await this.earlierThan(later, request.query.with ?? later.repeatOf);
    const changes = compareRuns(
      comparedOf(await this.store.results(earlier)),
      comparedOf(await this.store.results(later)),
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
