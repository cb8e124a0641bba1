import type { EntityManager } from 'typeorm';
import type { AuditAuthor, AuditedAction, Origin, SignedIn } from '#contracts';
import { currentRequestId, queryRows } from '#platform';
import type { User } from './account.entity.js';

export function byCaller({ caller, address }: SignedIn): AuditAuthor {
  return { accountId: caller.accountId, actor: caller.userId, keyId: caller.keyId, address };
}

export function byUser({ address }: Origin, user: User): AuditAuthor {
  return { accountId: user.accountId, actor: user.id, address };
}

/** With no account, the entry is only in the admin's own log. */
export function byAdmin({ address }: Origin, accountId = ''): AuditAuthor {
  return { accountId, actor: 'admin', address };
}

/** The target of an entry that is about a user. */
export function aboutUser({ id, email }: User): Pick<AuditedAction, 'target' | 'targetName'> {
  return { target: id, targetName: email };
}

const LOCK = "hashtextextended('audit log', 0)";

const APPEND = `
  INSERT INTO auth.audit_log (at, account_id, actor, key_id, address, action, outcome, target,
                              target_name, summary, changes, request_id)
  SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12
  FROM pg_advisory_xact_lock_shared(${LOCK})
  RETURNING id::text`;

/**
 * Pass the transaction that makes the change, so that neither is stored without the other.
 * Returns the entry's id.
 */
export async function audit(
  db: EntityManager,
  { accountId, actor, keyId, address }: AuditAuthor,
  what: AuditedAction,
  { at, requestId } = { at: new Date(), requestId: currentRequestId() ?? null },
): Promise<string> {
  const { action, outcome = 'succeeded', target, targetName, summary, changes = [] } = what;
  const who = [at, accountId, actor, keyId, address];
  const values = [action, outcome, target, targetName, summary, JSON.stringify(changes), requestId];
  const [entry] = await queryRows<{ id: string }>(db, APPEND, [...who, ...values]);
  return (entry as { id: string }).id;
}

/** Whoever tried is not known to be the user, and so is logged as anonymous. */
export function auditRefusedSignIn(
  db: EntityManager,
  origin: Origin,
  user: User,
  summary: string,
): Promise<string> {
  const author = { ...byUser(origin, user), actor: 'anonymous' };
  return audit(db, author, {
    ...aboutUser(user),
    action: 'session.refused',
    outcome: 'refused',
    summary,
  });
}

/**
 * An id up to which the log is complete. Entries can commit out of the order of their ids, so
 * this waits for those being written. A reader that follows the log then skips none.
 */
export function lastSettledId(manager: EntityManager): Promise<string> {
  return manager.transaction(async (db) => {
    await db.query(`SELECT pg_advisory_xact_lock(${LOCK})`);
    const sql = 'SELECT coalesce(max(id), 0)::text AS id FROM auth.audit_log';
    return (await queryRows<{ id: string }>(db, sql))[0]?.id ?? '0';
  });
}
