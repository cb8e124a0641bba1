import type { AccountCaller } from '#contracts';
import type { Bus } from '#platform';

/** An object as the audit log describes it. Give only what a reply may show, and so no secret. */
export interface Snapshot {
  id?: string | null;
  name?: string | null;
  /** What a change is recorded of. */
  fields?: object;
  /** In place of the sentence that is made from the action and the name. */
  summary?: string;
  /** For the admin's work on one account, whose log the entry then goes to. */
  accountId?: string;
}

export interface AuditedRequest {
  bus: Bus;
  /** On the admin's routes there is none to read. */
  caller: AccountCaller;
  /** The path's first parameter, or empty. */
  id: string;
  /** As it was sent. It is valid only by the time of `after`. */
  body: Record<string, unknown>;
}

export interface AuditTerms {
  /** Reads the object first, so that a deleted one has a name and a change has its old values. */
  before?: (request: AuditedRequest) => Promise<Snapshot>;
  /** Describes the object from the route's reply. */
  after?: (reply: never, request: AuditedRequest) => Snapshot;
  /** Fields of the body, such as `connection.api_key`, of which the log says only that they were set. */
  secrets?: string[];
}

/** How a route is audited. Every route that is no GET declares one of these. */
export type AuditDeclaration =
  | ({ by: 'gateway'; action: string } & AuditTerms)
  | { by: 'auth'; action: string }
  | { by: 'nobody'; reason: string };

/** The gateway writes the entry. An action is a noun and a participle, such as `asset.deleted`. */
export function audited(action: `${string}.${string}`, terms: AuditTerms = {}): AuditDeclaration {
  return { by: 'gateway', action, ...terms };
}

/** The auth service writes the entry, in the transaction that makes the change. */
export function auditedByAuth(action: `${string}.${string}`): AuditDeclaration {
  return { by: 'auth', action };
}

export function notAudited(reason: string): AuditDeclaration {
  return { by: 'nobody', reason };
}

export const STORES_NOTHING = notAudited('It stores nothing.');
