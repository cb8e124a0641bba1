import type { EntityManager } from 'typeorm';
import { type AuditEntryView, type AuditRequest, positionIn } from '#contracts';
import { queryRows, SqlFilter } from '#platform';
import { lastSettledId } from '../store/audit.js';
import { accountsKnownTo } from '../store/members.js';

export interface EntryRow extends Omit<AuditEntryView, 'at'> {
  at: Date;
  /** Null for the admin and for anonymous callers. */
  actor_account: string | null;
}

const ENTRIES = `
  SELECT log.*, coalesce(users.email, keys.label) AS actor_name,
         coalesce(users.account_id, keys.account_id) AS actor_account
  FROM auth.audit_log log
  LEFT JOIN auth.users ON users.id = log.actor
  LEFT JOIN auth.api_keys keys ON keys.id = log.actor`;

const KIND = "split_part(action, '.', 1)";

function filterFor({ accountId, caller, query, about }: AuditRequest): SqlFilter {
  const { action, actor, target, q, outcome, since, until } = query;
  const filter = new SqlFilter();
  const value = (given: unknown): string => filter.value(given);
  if (accountId !== null) filter.where(`log.account_id = ${value(accountId)}`);
  if (action) filter.where(`${value(action.toLowerCase())} IN (action, ${KIND})`);
  if (target) filter.where(`target = ${value(target)}`);
  if (outcome) filter.where(`outcome = ${value(outcome)}`);
  if (since) filter.where(`at >= ${value(since)}`);
  if (until) filter.where(`at < ${value(until)}`);
  if (q) filter.where(`strpos(lower(concat(summary, ' ', target_name)), lower(${value(q)})) > 0`);
  if (about) {
    filter.where(`target = ANY(${value(about.targets)}) OR ${KIND} = ANY(${value(about.kinds)})`);
  }
  if (actor?.includes('@')) {
    filter.where(`users.email = ${value(actor.toLowerCase())}`);
    // A tenant must not learn by asking who works for its parent.
    if (caller) filter.where(`users.account_id = ANY(${value(accountsKnownTo(caller))})`);
  } else if (actor) {
    filter.where(`${value(actor)} IN (actor, key_id)`);
  }
  return filter;
}

/** One row more than the limit if there is a next page. With `after`, the oldest come first. */
export async function findEntries(db: EntityManager, request: AuditRequest): Promise<EntryRow[]> {
  const { after, cursor, limit } = request.query;
  const filter = filterFor(request);
  const position = positionIn(cursor);
  if (after !== undefined) {
    filter.where(`log.id > ${filter.value(position ?? after)}`);
    filter.where(`log.id <= ${filter.value(await lastSettledId(db))}`);
  } else if (position) {
    filter.where(`log.id < ${filter.value(position)}`);
  }
  const order = `log.id ${after === undefined ? 'DESC' : 'ASC'}`;
  const sql = `${ENTRIES} WHERE ${filter.sql} ORDER BY ${order} LIMIT ${filter.value(limit + 1)}`;
  return queryRows(db, sql, filter.values.all);
}
