import { Injectable } from '@nestjs/common';
import { EntityManager, LessThanOrEqual } from 'typeorm';
import {
  type AccountCaller,
  type Playbook,
  type PlaybookHistoryQuery,
  positionIn,
  visibilityOf,
} from '#contracts';
import { lockedTransaction, newId } from '#platform';
import { SavedPlaybook } from '../store/entities/saved-playbook.entity.js';

const VERSIONS_KEPT = 50;

function newest(
  db: EntityManager,
  accountId: string,
  cveId: string,
): Promise<SavedPlaybook | null> {
  return db.findOne(SavedPlaybook, { where: { accountId, cveId }, order: { version: 'DESC' } });
}

@Injectable()
export class PlaybookStore {
  constructor(private readonly db: EntityManager) {}

  find(accountId: string, cveId: string, version?: number): Promise<SavedPlaybook | null> {
    return version
      ? this.db.findOneBy(SavedPlaybook, { accountId, cveId, version })
      : newest(this.db, accountId, cveId);
  }

  /** With `once`, parallel first reads all get the same first version. */
  save(accountId: string, playbook: Playbook, { once }: { once: boolean }): Promise<SavedPlaybook> {
    const cveId = playbook.supporting_evidence.cve_id;
    return lockedTransaction(this.db, `playbook ${accountId} ${cveId}`, async (db) => {
      const last = await newest(db, accountId, cveId);
      if (last && once) return last;
      const version = (last?.version ?? 0) + 1;
      const saved = db.create(SavedPlaybook, {
        id: newId('pbk'),
        accountId,
        cveId,
        version,
        playbook,
        createdAt: new Date(),
      });
      await db.insert(SavedPlaybook, saved);
      await db.delete(SavedPlaybook, {
        accountId,
        cveId,
        version: LessThanOrEqual(version - VERSIONS_KEPT),
      });
      return saved;
    });
  }

  /** One more than the limit. What was saved on a higher tier is hidden while its CVE is delayed. */
  history(
    caller: AccountCaller,
    { limit, cursor, threat_id }: PlaybookHistoryQuery,
  ): Promise<SavedPlaybook[]> {
    const query = this.db
      .createQueryBuilder(SavedPlaybook, 'saved')
      .where({ accountId: caller.accountId, ...(threat_id && { cveId: threat_id.toUpperCase() }) })
      .orderBy('saved.position', 'DESC')
      .limit(limit + 1);
    const before = positionIn(cursor);
    if (before) query.andWhere('saved.position < :before', { before });
    if (visibilityOf(caller) === 'delayed') {
      const visible = 'SELECT 1 FROM intel.threats WHERE id = saved.cve_id AND visible_at <= :now';
      query.andWhere(`EXISTS (${visible})`, { now: new Date() });
    }
    return query.getMany();
  }
}
