import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import {
  type AiFeed,
  type AiFeedQuery,
  aiThreatFeed,
  type Caller,
  decodeCursor,
  pageOf,
  singularAiType,
} from '#contracts';
import { Handles, queryRows } from '#platform';
import { Time } from '../../records/claim.js';
import { sourceInfo } from '../../records/source-catalogue.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import type { AiThreat } from '../../store/entities/ai-threat.entity.js';
import { atiId } from './ati-id.js';

@Controller()
export class AiFeedController {
  constructor(private readonly dataSource: DataSource) {}

  @Handles(aiThreatFeed)
  async list({ caller, query }: { caller: Caller; query: AiFeedQuery }): Promise<AiFeed> {
    const db = this.dataSource.manager;
    const filter = new ThreatFilter(caller);
    if (query.type) filter.where(`type = ${filter.value(singularAiType(query.type))}`);
    if (query.severity) filter.where(`severity = ${filter.value(query.severity)}`);
    const [all] = await queryRows<{ total: number; changed: Date | null }>(
      db,
      `SELECT count(*)::integer AS total, max(changed_at) AS changed
       FROM intel.ai_threats WHERE ${filter.sql}`,
      filter.values.all,
    );

    const after = decodeCursor(query.cursor, z.tuple([Time, z.string()]));
    if (after) {
      filter.where(
        `(published, reference) < (${filter.value(after[0])}, ${filter.value(after[1])})`,
      );
    }
    const found = await queryRows<AiThreat>(
      db,
      `SELECT * FROM intel.ai_threats WHERE ${filter.sql}
       ORDER BY published DESC, reference DESC LIMIT ${filter.value(query.limit + 1)}`,
      filter.values.all,
    );
    const page = pageOf(found, query.limit, (last) => [last.published, last.reference]);
    return {
      feed: page.rows.map(feedItem),
      total: all?.total ?? 0,
      updated_at: (all?.changed ?? new Date()).toISOString(),
      next_cursor: page.nextCursor,
    };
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
