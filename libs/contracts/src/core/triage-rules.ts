// Threats and findings are triaged by the same rules, in two services.
import { type AccountCaller, type Caller, callerHasTier } from './caller.js';
import { invalidField } from './errors.js';
import type { Triage, TriageChange, TriageOwner, TriageRecord } from './triage.js';

/** A record as it is stored, with the two times that queries filter by. */
export interface TriageColumns {
  record: TriageRecord;
  closedUntil: Date | null;
  overdueFrom: Date | null;
}

const FOR_GOOD = '9999-01-01T00:00:00.000Z';

const UNTRIAGED = {
  status: 'open',
  owner: null,
  note: null,
  due_at: null,
  accepted_until: null,
} as const;

export function changeTriage(
  stored: TriageRecord | undefined,
  change: TriageChange,
  by: string | null,
): TriageColumns {
  const before = stored ?? UNTRIAGED;
  const { owner = before.owner, note = before.note, due_at = before.due_at } = change;
  const status = change.status ?? (change.accepted_until ? 'accepted' : before.status);
  const record = { status, owner, note: note || null, due_at };
  const isMoved = status !== before.status;
  return columnsOf({
    ...record,
    accepted_until: acceptedUntil(status, change, before.accepted_until),
    acceptance: isMoved ? undefined : stored?.acceptance,
    // A request to accept what has since been closed or reopened is out of date.
    pending_acceptance:
      isMoved && status !== 'in_progress' ? undefined : stored?.pending_acceptance,
    updated_at: new Date().toISOString(),
    updated_by: by,
  });
}

function acceptedUntil(
  status: TriageRecord['status'],
  change: TriageChange,
  before: string | null,
): string | null {
  if (status !== 'accepted') {
    if (!change.accepted_until) return null;
    throw invalidField('accepted_until', 'goes only with the status `accepted`');
  }
  const until = change.accepted_until ?? before;
  if (!until) throw invalidField('accepted_until', 'is required to accept a risk');
  // A note can still be added to an acceptance that has run out.
  const isAccepting = change.status !== undefined || change.accepted_until !== undefined;
  if (isAccepting && Date.parse(until) <= Date.now()) {
    throw invalidField('accepted_until', 'must be in the future');
  }
  return until;
}

function columnsOf(record: TriageRecord): TriageColumns {
  const dateOf = (time: string | null): Date | null => (time ? new Date(time) : null);
  const isSettled = record.status === 'fixed' || record.status === 'not_affected';
  return {
    record,
    closedUntil: dateOf(isSettled ? FOR_GOOD : record.accepted_until),
    overdueFrom: dateOf(isSettled ? null : (record.accepted_until ?? record.due_at)),
  };
}

export function triageView(record: TriageRecord): Triage {
  const { closedUntil, overdueFrom } = columnsOf(record);
  const now = new Date();
  return {
    ...record,
    open: closedUntil === null || closedUntil <= now,
    overdue: overdueFrom !== null && overdueFrom <= now,
  };
}

/** The account whose triage applies to this caller. A lower tier keeps its own, unused. */
export function triagingAccount(caller: Caller): string | null {
  return caller.kind === 'account' && callerHasTier(caller, 'PRO') ? caller.accountId : null;
}

/** The part of a record's owner that an `owner` filter gives. */
export function ownerNamed(who: string, { userId }: AccountCaller): Partial<TriageOwner> {
  if (who.includes('@')) return { email: who.toLowerCase() };
  return { id: who.toLowerCase() === 'me' ? userId : who };
}
