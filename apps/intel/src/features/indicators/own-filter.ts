import type { EntityManager } from 'typeorm';
import { ApiError, type Caller, callerHasTier, type IndicatorSelection } from '#contracts';
import { inSlices, queryRows } from '#platform';
import type { IndicatorFilter } from './indicator-filter.js';
import { NO_ID } from '../../records/observable.js';

const COLUMNS = `id, type, value, created_at, changed_at, sightings, keys, last_seen, expires_at,
  confidence, withheld`;

const BOTH_TABLES = `(
  SELECT ${COLUMNS}, account_id FROM intel.private_indicators
  UNION ALL SELECT ${COLUMNS}, NULL FROM intel.indicators) indicators`;

/** The account whose private indicators and tags the caller sees. A downgrade hides them. */
export function ownerOf(caller: Caller): string | null {
  return caller.kind === 'account' && callerHasTier(caller, 'ENTERPRISE') ? caller.accountId : null;
}

export const selectsPrivate = ({
  tag,
  origin = tag ? 'all' : 'shared',
}: IndicatorSelection): boolean => origin !== 'shared';

/**
 * Applies `origin` and `tag`, after the other filters. Private indicators are in no list unless
 * asked for, since an export may be passed on.
 */
export function selectOwn(
  filter: IndicatorFilter,
  caller: Caller,
  { tag, origin = tag ? 'all' : 'shared' }: IndicatorSelection,
): void {
  if (origin === 'shared' && !tag) return;
  const owner = ownerOf(caller);
  if (!owner) {
    throw new ApiError('TIER_REQUIRED', 'Private indicators and tags need an ENTERPRISE account.');
  }
  if (origin !== 'shared') {
    const account = filter.value(owner);
    // Of a value that matches in both tables, the account's own is listed.
    const sharedOnly = `account_id IS NULL AND NOT EXISTS (
      SELECT FROM intel.private_indicators own
      WHERE own.account_id = ${account} AND own.id = indicators.id AND ${filter.sql})`;
    filter.table = BOTH_TABLES;
    filter.where(`account_id = ${account}${origin === 'all' ? ` OR ${sharedOnly}` : ''}`);
  }
  if (tag) filter.own = { accountId: owner, tags: tag };
}

const IDS_PER_QUERY = 500;

// The index of an account's tags runs by indicator, so each query reads on where the last one ended.
const NEXT_IDS = `
  (SELECT id FROM intel.private_indicators
   WHERE account_id = $1 AND id > $2 AND $3::text[] IS NULL ORDER BY 1 LIMIT ${IDS_PER_QUERY})
  UNION (SELECT DISTINCT indicator_id FROM intel.indicator_tags
   WHERE account_id = $1 AND indicator_id > $2 AND ($3 IS NULL OR tag = ANY($3))
   ORDER BY 1 LIMIT ${IDS_PER_QUERY})
  ORDER BY 1 LIMIT ${IDS_PER_QUERY}`;

/** The ids that a filter's `own` allows, in order and a few at a time, as there may be 500,000. */
export function ownIds(
  db: EntityManager,
  { own, after = NO_ID }: IndicatorFilter,
): AsyncGenerator<string[]> {
  async function* pages(): AsyncGenerator<string[]> {
    for (let last: string | undefined = after; last;) {
      const rows: { id: string }[] = await queryRows(db, NEXT_IDS, [
        own?.accountId,
        last,
        own?.tags ?? null,
      ]);
      if (rows.length > 0) yield rows.map(({ id }) => id);
      last = rows[IDS_PER_QUERY - 1]?.id;
    }
  }
  return inSlices(pages());
}
