import type { EntityManager } from 'typeorm';
import type { AuditedAction, Origin, SignedIn } from '#contracts';
import { currentRequestId } from '#platform';
import type { User } from './account.entity.js';
import { AuditEntry } from './audit-entry.entity.js';

export type Author = Pick<AuditEntry, 'accountId' | 'actor' | 'address'>;

export function byCaller({ caller, address }: SignedIn): Author {
  return { accountId: caller.accountId, actor: caller.userId, address };
}

export function byUser({ address }: Origin, user: User): Author {
  return { accountId: user.accountId, actor: user.id, address };
}

/** With no account, the entry is only in the admin's own log. */
export function byAdmin({ address }: Origin, accountId = ''): Author {
  return { accountId, actor: 'admin', address };
}

/** Pass the transaction that makes the change, so that neither is stored without the other. */
export async function audit(db: EntityManager, author: Author, what: AuditedAction): Promise<void> {
  const requestId = currentRequestId() ?? null;
  await db.insert(AuditEntry, { ...author, ...what, at: new Date(), requestId });
}
