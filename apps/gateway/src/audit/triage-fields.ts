import type { Triage } from '#contracts';

/** What the log records of a threat's or a finding's triage. */
export function triageFields(triage: Triage | null | undefined): object {
  if (!triage) return { status: 'open' };
  const { status, owner, note, due_at, accepted_until } = triage;
  return { status, owner: owner?.email, note, due_at, accepted_until };
}
