import type { EntityManager } from 'typeorm';
import { ApiError, type Caller, callerHasTier, type IndicatorSelection } from '#contracts';
import { queryRows } from '#platform';
import type { IndicatorFilter } from '../indicators/indicator-filter.js';

const COLUMNS = `id, type, value, created_at, changed_at, sightings, keys, last_seen, expires_at,
  confidence, withheld`;

const BOTH_TABLES = `(
  SELECT ${COLUMNS}, account_id FROM intel.private_indicators
  UNION ALL SELECT ${COLUMNS}, NULL FROM intel.indicators) indicators`;

/** The account whose private indicators and tags the caller sees. A downgrade hides them. */
export function ownerOf(caller: Caller): string | null {
  return caller.kind === 'account' && callerHasTier(caller, 'ENTERPRISE') ? caller.accountId : null;
}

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
  const account = filter.value(owner);
  if (origin !== 'shared') {
    // Of a value that matches in both tables, the account's own is listed.
    const sharedOnly = `account_id IS NULL AND NOT EXISTS (
      SELECT FROM intel.private_indicators own
      WHERE own.account_id = ${account} AND own.id = indicators.id AND ${filter.sql})`;
    filter.table = BOTH_TABLES;
    filter.where(`account_id = ${account}${origin === 'all' ? ` OR ${sharedOnly}` : ''}`);
  }
  if (tag) {
    // As an array, because a join would read all of both tables.
    filter.where(`id = ANY(ARRAY(SELECT indicator_id FROM intel.indicator_tags
      WHERE account_id = ${account} AND tag = ANY(${filter.value(tag)})))`);
  }
}

export function onlyPrivateOrTagged(filter: IndicatorFilter, accountId: string): void {
  const account = filter.value(accountId);
  filter.where(`id = ANY(ARRAY(
    SELECT id FROM intel.private_indicators WHERE account_id = ${account}
    UNION SELECT indicator_id FROM intel.indicator_tags WHERE account_id = ${account}))`);
}

const NEXT_IDS = `
  (SELECT id FROM intel.private_indicators
   WHERE account_id = $1 AND id > $2 AND $3::text[] IS NULL ORDER BY 1 LIMIT $4)
  UNION (SELECT DISTINCT indicator_id FROM intel.indicator_tags
   WHERE account_id = $1 AND indicator_id > $2 AND ($3 IS NULL OR tag = ANY($3)) ORDER BY 1 LIMIT $4)
  ORDER BY 1 LIMIT $4`;

/** The next ids that have one of the tags, or with none given, that are private or tagged. */
export async function nextOwnIds(
  db: EntityManager,
  accountId: string,
  { after, tags, limit }: { after: string; tags?: string[]; limit: number },
): Promise<string[]> {
  const rows = await queryRows<{ id: string }>(db, NEXT_IDS, [
    accountId,
    after,
    tags ?? null,
    limit,
  ]);
  return rows.map(({ id }) => id);
}
