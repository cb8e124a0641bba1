import type { EntityManager } from 'typeorm';
import type { Anomaly } from '#contracts';
import { queryRows } from '#platform';

export interface Sighting {
  account_id?: string;
  key_id?: string;
  address?: string;
  /** The user's address or the key's prefix. */
  name?: string;
  count?: number;
  usual?: number;
  last_seen: Date;
}

/** `$1` in the query is the start of the period. */
interface Detector extends Pick<Anomaly, 'type' | 'severity'> {
  sql: string;
  describe: (seen: Sighting) => string;
}

export const DETECTORS: Detector[] = [
  {
    type: 'failed_logins',
    severity: 'MEDIUM',
    // People mistype a password two or three times.
    sql: `
      SELECT users.account_id, email AS name, count(*)::int, max(at) AS last_seen
      FROM auth.audit_log JOIN auth.users ON users.id = target
      WHERE action = 'session.refused' AND at >= $1
      GROUP BY 1, 2 HAVING count(*) >= 5`,
    describe: ({ count, name }) => `${count} sign-ins as ${name} gave a wrong password.`,
  },
  {
    type: 'failed_logins',
    severity: 'HIGH',
    // One address that tries many accounts stays under the limit of each.
    sql: `
      SELECT address, sum(count)::int AS count, max(minute) AS last_seen
      FROM auth.request_records
      WHERE route = 'POST /api/auth/login' AND status IN (400, 429) AND minute >= $1
      GROUP BY 1 HAVING sum(count) >= 20`,
    describe: ({ count, address }) => `${count} sign-ins from ${address} failed.`,
  },
  {
    type: 'id_enumeration',
    severity: 'MEDIUM',
    // CVE ids are public, and a client that looks many up will miss some.
    sql: `
      SELECT account_id, key_id, address, max(minute) AS last_seen,
             sum(count) FILTER (WHERE status = 404)::int AS count
      FROM auth.request_records
      WHERE minute >= $1 AND route LIKE '%/:%' AND route !~ '/threat-intel/|/intel/threats/|/affected'
      GROUP BY 1, 2, 3, date_trunc('hour', minute)
      HAVING sum(count) FILTER (WHERE status = 404) >= greatest(20, sum(count) / 2)`,
    describe: ({ count, address }) =>
      `${count} requests from ${address} within an hour named ids that the caller does not have.`,
  },
  {
    type: 'revoked_key_use',
    severity: 'HIGH',
    sql: `
      SELECT account_id, id AS key_id, prefix AS name, refused_at AS last_seen
      FROM auth.api_keys WHERE refused_at >= $1`,
    describe: ({ name }) => `The key ${name} was used after it had been revoked.`,
  },
  {
    type: 'burst',
    severity: 'MEDIUM',
    // Against the key's own busiest minute in the week before, so that a nightly job is no burst.
    sql: `
      WITH minutes AS (
        SELECT account_id, key_id, minute, sum(count)::int AS count FROM auth.request_records
        WHERE key_id <> '' AND minute >= $1::timestamptz - interval '7 days' GROUP BY 1, 2, 3
      ), compared AS (
        SELECT *, max(count) OVER earlier AS usual, count(*) OVER earlier AS history FROM minutes
        WINDOW earlier AS (PARTITION BY key_id ORDER BY minute ROWS BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING)
      )
      SELECT DISTINCT ON (key_id) compared.account_id, key_id, prefix AS name, count, usual, minute AS last_seen
      FROM compared JOIN auth.api_keys ON api_keys.id = key_id
      WHERE minute >= $1 AND history >= 3 AND count >= greatest(60, 5 * usual)
      ORDER BY key_id, count DESC`,
    describe: ({ name, count, usual }) =>
      `The key ${name} made ${count} requests in a minute. Its most before was ${usual}.`,
  },
];

/** Of each kind, the most recent. */
const MAX_ANOMALIES = 500;

export function runDetector(
  db: EntityManager,
  { sql }: Detector,
  since: Date,
): Promise<Sighting[]> {
  const newest = `SELECT * FROM (${sql}) found ORDER BY last_seen DESC LIMIT ${MAX_ANOMALIES}`;
  return queryRows(db, newest, [since]);
}
