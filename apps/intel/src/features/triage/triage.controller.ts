import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  assertTriageUnchanged,
  clearThreatTriage,
  decideTriage,
  listTriagedThreats,
  notFound,
  type RequestOf,
  type ThreatListReply,
  type ThreatRef,
  threatsChanged,
  type ThreatTriageReply,
  triageThreat,
  triageView,
} from '#contracts';
import { Bus, Handles, lockedTransaction } from '#platform';
import { ThreatTriage } from '../../store/entities/threat-triage.entity.js';
import { visibleCves } from '../../store/queries/threats.js';
import { BY_PRIORITY, ThreatLists } from '../threats/threat-lists.js';
import { triagedBy } from '../threats/triage-filter.js';

@Controller()
export class TriageController {
  constructor(
    private readonly db: EntityManager,
    private readonly lists: ThreatLists,
    private readonly bus: Bus,
  ) {}

  @Handles(triageThreat)
  async triage(request: RequestOf<typeof triageThreat>): Promise<ThreatTriageReply> {
    const { caller, change } = request;
    const key = keyOf(request);
    const known = await visibleCves(this.db, caller, [key.threatId]);
    if (known.length === 0) throw notFound('threat');

    // Under a lock, so that parallel edits of different fields are both kept.
    const saved = await lockedTransaction(this.db, `triage ${key.accountId}`, async (db) => {
      const before = await db.findOneBy(ThreatTriage, key);
      const row = { ...key, ...decideTriage(before?.record, change, caller) };
      await db.upsert(ThreatTriage, row, ['accountId', 'threatId']);
      return row;
    });
    this.bus.broadcast(threatsChanged);
    return triageReply(saved);
  }

  @Handles(clearThreatTriage)
  async clear(request: RequestOf<typeof clearThreatTriage>): Promise<ThreatTriageReply> {
    const key = keyOf(request);
    const row = await lockedTransaction(this.db, `triage ${key.accountId}`, async (db) => {
      const before = await db.findOneBy(ThreatTriage, key);
      if (!before) throw notFound('triage of this threat');
      assertTriageUnchanged(before.record, request.query);
      await db.delete(ThreatTriage, key);
      return before;
    });
    this.bus.broadcast(threatsChanged);
    return triageReply(row);
  }

  @Handles(listTriagedThreats)
  list(request: RequestOf<typeof listTriagedThreats>): Promise<ThreatListReply> {
    const { caller, query } = request;
    return this.lists.page(triagedBy(caller, query), BY_PRIORITY, query);
  }
}

function keyOf({ caller, id }: ThreatRef): Pick<ThreatTriage, 'accountId' | 'threatId'> {
  return { accountId: caller.accountId, threatId: id.trim().toUpperCase() };
}

function triageReply({ threatId, record }: ThreatTriage): ThreatTriageReply {
  return { data: { threat_id: threatId, ...triageView(record) }, as_of: record.updated_at };
}
