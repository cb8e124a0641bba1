import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AiFeed,
  type AiFeedQuery,
  aiThreatFeed,
  type Caller,
  pageOf,
  type RequestOf,
} from '#contracts';
import { Handles, oneAtATime } from '#platform';
import { sourceInfo } from '../../records/source-catalogue.js';
import type { AiThreat } from '../../store/entities/ai-threat.entity.js';
import { findAiThreats } from './ai-feed-queries.js';
import { atiId } from './ati-id.js';

@Controller()
export class AiFeedController {
  constructor(private readonly db: EntityManager) {}

  @Handles(aiThreatFeed)
  async list({ caller, query }: RequestOf<typeof aiThreatFeed>): Promise<AiFeed> {
    const { found, total, changed } = await this.find(caller, query);
    const page = pageOf(found, query.limit, (last) => [last.published, last.reference]);
    return {
      feed: page.rows.map(feedItem),
      total,
      updated_at: (changed ?? new Date()).toISOString(),
      next_cursor: page.nextCursor,
    };
  }

  /** It counts the whole feed and needs no account, so one address gets one query at a time. */
  private find(caller: Caller, query: AiFeedQuery): ReturnType<typeof findAiThreats> {
    const find = (): ReturnType<typeof findAiThreats> => findAiThreats(this.db, caller, query);
    return caller.kind === 'anonymous' ? oneAtATime('ai feed', find) : find();
  }
}

function feedItem(row: AiThreat): AiFeed['feed'][number] {
  return {
    id: atiId(row.reference, row.published),
    type: row.type,
    title: row.title,
    severity: row.severity,
    published: row.published.toISOString(),
    summary: row.summary,
    inferred: row.inferred.length > 0,
    inferred_fields: row.inferred,
    reference: row.reference,
    source: sourceInfo(row.source).name,
    source_url: row.url,
    starter: row.source === 'starter',
  };
}
