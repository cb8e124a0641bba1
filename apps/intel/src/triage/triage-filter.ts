import { type EntityManager, In } from 'typeorm';
import {
  ApiError,
  type Caller,
  type Triage,
  type TriageFilter,
  triageView,
  triagingAccount,
} from '#contracts';
import type { ThreatFilter } from '../threats/threat-filter.js';
import { ThreatTriage } from './threat-triage.entity.js';

/** SQL for "the account has triaged this threat, and its row meets the condition". */
export function triaged(filter: ThreatFilter, accountId: string, condition = 'true'): string {
  return `EXISTS (SELECT FROM intel.threat_triage
    WHERE account_id = ${filter.value(accountId)} AND threat_id = threats.id AND ${condition})`;
}

/** A threat that nobody has triaged is open. */
export function onlyInState(filter: ThreatFilter, state: TriageFilter): void {
  if (state === 'all') return;
  const accountId = triagingAccount(filter.caller);
  if (!accountId) {
    if (state === 'open') return;
    throw new ApiError('TIER_REQUIRED', 'Triage needs an account of the PRO tier.');
  }
  const now = filter.value(new Date());
  const condition = state === 'overdue' ? `overdue_from <= ${now}` : `closed_until > ${now}`;
  filter.where(`${state === 'open' ? 'NOT' : ''} ${triaged(filter, accountId, condition)}`);
}

export async function triageOf(
  db: EntityManager,
  caller: Caller,
  ids: string[],
): Promise<Map<string, Triage>> {
  const accountId = triagingAccount(caller);
  if (!accountId || ids.length === 0) return new Map();
  const rows = await db.findBy(ThreatTriage, { accountId, threatId: In(ids) });
  return new Map(rows.map(({ threatId, record }) => [threatId, triageView(record)]));
}
