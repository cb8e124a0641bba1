import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountCaller,
  type AuditEntryView,
  type AuditList,
  type AuditRequest,
  listAudit,
  pageOf,
} from '#contracts';
import { Handles } from '#platform';
import { accountsKnownTo } from '../store/members.js';
import { type EntryRow, findEntries } from './entry-queries.js';

/** A tenant learns what its parent did in it, but not who did it or from where. */
const PROVIDER = { actor: 'provider', actor_name: null, key_id: null, address: null };

function entryView({ at, actor_account, ...entry }: EntryRow, to?: AccountCaller): AuditEntryView {
  const isHidden = to && actor_account !== null && !accountsKnownTo(to).includes(actor_account);
  return { ...entry, at: at.toISOString(), ...(isHidden && PROVIDER) };
}

@Controller()
export class AuditController {
  constructor(private readonly db: EntityManager) {}

  @Handles(listAudit)
  async list(request: AuditRequest): Promise<AuditList> {
    const found = await findEntries(this.db, request);
    const page = pageOf(found, request.query.limit, (last) => last.id);
    return {
      entries: page.rows.map((row) => entryView(row, request.caller)),
      next_cursor: page.nextCursor,
    };
  }
}
