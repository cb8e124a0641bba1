// A member's change of triage, under the account's policy on accepting risks.
import { type AccountCaller, isServiceKey } from './caller.js';
import { ApiError, invalidField } from './errors.js';
import type { AccountPolicy } from './account-policy.js';
import { DAY_MS, HOUR_MS, utcDay } from './time.js';
import { changeTriage, type TriageColumns } from './triage-rules.js';
import type { Acceptance, TriageChange, TriageRecord } from './triage.js';

type Stored = TriageRecord | undefined;

function withFields(columns: TriageColumns, fields: Partial<TriageRecord>): TriageColumns {
  return { ...columns, record: { ...columns.record, ...fields } };
}

function assertPermitted({ until, reason }: Acceptance, policy: AccountPolicy): void {
  if (policy.require_acceptance_reason && !reason) {
    throw invalidField('reason', 'is required by your account to accept a risk');
  }
  const days = policy.max_acceptance_days;
  const lastDay = days && utcDay(Date.now() + days * DAY_MS);
  // West of UTC, the last day ends up to twelve hours later.
  if (lastDay && utcDay(Date.parse(until) - 12 * HOUR_MS) > lastDay) {
    const limit = `your account accepts a risk for up to ${days} days`;
    throw invalidField('accepted_until', `must be no later than ${lastDay}: ${limit}`);
  }
}

/** Only the owner, note and due date. */
function withoutDecision({ owner, note, due_at }: TriageChange): TriageChange {
  return { owner, note, due_at };
}

function review(stored: Stored, change: TriageChange, caller: AccountCaller): TriageColumns {
  const pending = stored?.pending_acceptance;
  if (!pending) throw new ApiError('CONFLICT', 'No acceptance is waiting for approval.');
  if (!change.approve) {
    const declined = changeTriage(stored, withoutDecision(change), caller.userId);
    return withFields(declined, { pending_acceptance: undefined });
  }
  if (!caller.sessionId || caller.userId === pending.requested_by) {
    throw new ApiError('FORBIDDEN', 'Another member must approve it, with a login token.');
  }
  if (change.accepted_until && change.accepted_until !== pending.until) {
    throw new ApiError('CONFLICT', `What waits is an acceptance until ${pending.until}.`);
  }
  assertPermitted(pending, caller.policy);
  const accepting = { ...withoutDecision(change), accepted_until: pending.until };
  const approval = { approved_by: caller.userId, approved_at: new Date().toISOString() };
  return withFields(changeTriage(stored, accepting, caller.userId), {
    acceptance: { ...pending, ...approval },
    pending_acceptance: undefined,
  });
}

/** Sending an acceptance back as it stands, as a form does, decides nothing. */
function isNewAcceptance(stored: Stored, { reason }: TriageChange, until: string): boolean {
  return (
    until !== stored?.accepted_until || Boolean(reason && reason !== stored.acceptance?.reason)
  );
}

/** A change that was made on an older state could undo what a colleague has decided since. */
export function assertTriageUnchanged(stored: Stored, { expected_updated_at }: TriageChange): void {
  if (expected_updated_at === undefined || expected_updated_at === (stored?.updated_at ?? null))
    return;
  const state = stored ? `Its status is now ${stored.status.replace('_', ' ')}` : 'It was cleared';
  throw new ApiError('CONFLICT', `This triage has changed since you read it. ${state}.`, {
    updatedAt: stored?.updated_at ?? null,
  });
}

export function decideTriage(
  stored: Stored,
  change: TriageChange,
  caller: AccountCaller,
): TriageColumns {
  assertTriageUnchanged(stored, change);
  if (change.approve !== undefined) return review(stored, change, caller);
  const changed = changeTriage(stored, change, caller.userId);
  const until = changed.record.accepted_until;
  if (!until && change.reason) throw invalidField('reason', 'goes only with the status `accepted`');
  if (!until || !isNewAcceptance(stored, change, until)) return changed;

  const acceptance: Acceptance = {
    until,
    reason: change.reason ?? (change.note || null),
    requested_by: caller.userId,
    requested_at: changed.record.updated_at,
    approved_by: null,
    approved_at: null,
  };
  assertPermitted(acceptance, caller.policy);
  if (!caller.policy.require_acceptance_approval) {
    return withFields(changed, { acceptance, pending_acceptance: undefined });
  }
  // Whoever holds a shared key could ask with it, and then approve as themselves.
  if (isServiceKey(caller)) {
    throw new ApiError(
      'FORBIDDEN',
      'Accepting a risk takes two people, so no service key can ask.',
    );
  }
  const waiting = changeTriage(stored, withoutDecision(change), caller.userId);
  return withFields(waiting, { pending_acceptance: acceptance });
}
