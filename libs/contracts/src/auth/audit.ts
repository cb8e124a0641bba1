import { z } from 'zod';
import {
  type AccountCaller,
  defineMessage,
  Field,
  type FieldType,
  oneOf,
  PageQuery,
  text,
  timestamp,
} from '../core/index.js';

const OUTCOMES = ['succeeded', 'refused', 'unknown'] as const;
export type AuditOutcome = (typeof OUTCOMES)[number];

function entryId(): FieldType {
  const base = text({ max: 18 });
  const problem = (value: unknown): string | null =>
    base.problem(value) ?? (/^\d+$/.test(value as string) ? null : "must be an entry's id, or 0");
  return { ...base, problem };
}

const filter = (description: string): { optional: true; description: string } => ({
  optional: true,
  description,
});

export class AuditQuery extends PageQuery {
  @Field(text({ max: 50 }), filter('Such as `key.created`, or `key` for all of that kind.'))
  action?: string;

  @Field(text({ max: 254 }), filter("A member's id or email, a key's id, or `admin`."))
  actor?: string;

  @Field(text({ max: 200 }), filter('The id of an object.'))
  target?: string;

  @Field(text({ max: 200 }), filter("Text in the summary or in the object's name."))
  q?: string;

  @Field(oneOf(OUTCOMES), { optional: true })
  outcome?: AuditOutcome;

  @Field(timestamp(), { optional: true })
  since?: string;

  @Field(timestamp(), { optional: true })
  until?: string;

  @Field(entryId(), filter('Only entries after this one, oldest first. Start with 0.'))
  after?: string;
}

export class AuditExportQuery extends AuditQuery {
  @Field(oneOf(['ndjson', 'csv']), filter('Default ndjson.'))
  format: 'ndjson' | 'csv' = 'ndjson';
}

export class AdminAuditQuery extends AuditQuery {
  @Field(text({ max: 50 }), { optional: true })
  account_id?: string;
}

const AuditChange = z
  .object({ field: z.string(), from: z.unknown(), to: z.unknown() })
  .describe('Of a list, `from` has the items that went and `to` those that came.');
export type AuditChange = z.infer<typeof AuditChange>;

export const AuditEntryView = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  account_id: z.string().describe('Empty for what the admin did to the install as a whole.'),
  actor: z
    .string()
    .describe("A user's or service key's id, `admin`, `anonymous`, or to a tenant `provider`."),
  actor_name: z.string().nullable().describe("A user's email address or a service key's label."),
  key_id: z.string().nullable().describe('The key that was used, if any.'),
  action: z.string(),
  outcome: z.enum(OUTCOMES).describe('`unknown`: a crash or time-out hid whether it was done.'),
  target: z.string().nullable(),
  target_name: z.string().nullable(),
  summary: z.string(),
  changes: z.array(AuditChange),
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
  /** Only entries that have one of these targets, or an action of one of these kinds. */
  about?: { targets: string[]; kinds: string[] };
}

export interface AuditAuthor {
  /** Whose log the entry is in. Empty for the admin's own. */
  accountId: string;
  actor: string;
  keyId?: string | null;
  address: string | null;
}

export interface AuditedAction {
  action: string;
  target: string | null;
  targetName?: string | null;
  summary: string;
  changes?: AuditChange[];
  /** By default `succeeded`. */
  outcome?: AuditOutcome;
}

/** Stores a write before it is made. If it is never finished, it is logged as `unknown`. */
export const beginAudit = defineMessage<AuditAuthor & AuditedAction, { id: string }>(
  'auth',
  'begin-audit',
);

/** A null result says that the write was refused, and drops the entry. */
export const finishAudit = defineMessage<{ id: string; result: AuditedAction | null }, null>(
  'auth',
  'finish-audit',
);

export const listAudit = defineMessage<AuditRequest, AuditList>('auth', 'list-audit', {
  read: true,
});
