import type { Triage } from '#contracts';

/** What the log records of a threat's or a finding's triage. */
export function triageFields(triage: Triage | null | undefined): object {
  if (!triage) return { status: 'open' };
  const { status, owner, note, due_at, accepted_until } = triage;
  const { acceptance, pending_acceptance: pending } = triage;
  return {
    status,
    owner: owner?.email,
    note,
    due_at,
    accepted_until,
    reason: acceptance?.reason,
    approved_at: acceptance?.approved_at,
    requested_until: pending?.until,
    requested_reason: pending?.reason,
  };
}
