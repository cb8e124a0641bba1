import {
  type AccountCaller,
  ApiError,
  ownerNamed,
  type TriagedThreatsQuery,
  type TriageFilter,
  triagingAccount,
} from '#contracts';
import { ThreatFilter } from '../../store/queries/threat-filter.js';

/** SQL for "the account has triaged this threat, and its row meets the condition". */
function triaged(filter: ThreatFilter, accountId: string, condition = 'true'): string {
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
  if (state === 'awaiting_approval') {
    return void filter.where(triaged(filter, accountId, "record ? 'pending_acceptance'"));
  }
  const now = filter.value(new Date());
  const condition = state === 'overdue' ? `overdue_from <= ${now}` : `closed_until > ${now}`;
  if (state === 'open') filter.wherePlain(`NOT ${triaged(filter, accountId, condition)}`);
  else filter.where(triaged(filter, accountId, condition));
}

/** A column `triage` for the filter's query, which is null unless the caller's account has a record. */
export function triageColumn(filter: ThreatFilter): string {
  const accountId = triagingAccount(filter.caller);
  if (!accountId) return 'null AS triage';
  return `(SELECT record FROM intel.threat_triage
    WHERE account_id = ${filter.value(accountId)} AND threat_id = threats.id) AS triage`;
}

export function triagedBy(caller: AccountCaller, query: TriagedThreatsQuery): ThreatFilter {
  const filter = new ThreatFilter(caller);
  const isOwned =
    query.owner && `record->'owner' @> ${filter.value(ownerNamed(query.owner, caller))}`;
  filter.where(triaged(filter, caller.accountId, isOwned));
  onlyInState(filter, query.triage);
  return filter;
}
