import { z } from 'zod';
import { type AccountCaller, defineMessage, Field, PageQuery, text } from '../core/index.js';
import type { Origin } from './callers.js';

export class AuditQuery extends PageQuery {
  @Field(text({ max: 50 }), { optional: true, description: 'Such as `key.created`.' })
  action?: string;
}

export class AdminAuditQuery extends AuditQuery {
  @Field(text({ max: 50 }), { optional: true })
  account_id?: string;
}

export const AuditEntryView = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  account_id: z.string().describe('Empty for what the admin did to the install as a whole.'),
  actor: z.string().describe("A user's id, `admin`, `anonymous`, or to a tenant `provider`."),
  action: z.string(),
  target: z.string().nullable(),
  summary: z.string(),
  address: z.string().nullable(),
  request_id: z.string().nullable(),
});
export type AuditEntryView = z.infer<typeof AuditEntryView>;

export const AuditList = z.object({
  entries: z.array(AuditEntryView),
  next_cursor: z.string().nullable(),
});
export type AuditList = z.infer<typeof AuditList>;

export interface AuditRequest {
  /** Null reads every account's entries. */
  accountId: string | null;
  /** Left out for the admin. */
  caller?: AccountCaller;
  query: AuditQuery;
}

export interface AuditedAction {
  action: string;
  target: string | null;
  summary: string;
}

/** For a change that the admin made in another service, and to no one account. */
export const auditAdminAction = defineMessage<Origin & AuditedAction, null>('auth', 'audit-admin');

export const listAudit = defineMessage<AuditRequest, AuditList>('auth', 'list-audit', {
  read: true,
});
