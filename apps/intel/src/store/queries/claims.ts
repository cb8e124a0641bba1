import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import type { StoredClaim } from '../entities/claim.entity.js';
import type { ClaimSource } from '../../records/claim-sources.js';

const SELECT = `
  SELECT cve_id AS "cveId", source, as_of AS "asOf", first_seen_at AS "firstSeenAt", digest, claim
  FROM intel.claims`;

/** Every source's claim on each of these CVEs. A CVE with none has an empty list. */
export async function claimsOn(
  db: EntityManager,
  cveIds: string[],
): Promise<Map<string, StoredClaim[]>> {
  const byCve = new Map<string, StoredClaim[]>(cveIds.map((id) => [id, []]));
  const rows = await queryRows<StoredClaim>(db, `${SELECT} WHERE cve_id = ANY($1)`, [cveIds]);
  for (const row of rows) byCve.get(row.cveId)?.push(row);
  return byCve;
}

/** A column `claims`, for a query on `intel.threats`. */
export const CLAIMS_COLUMN = `
  (SELECT json_agg(own) FROM (${SELECT} WHERE cve_id = threats.id) own) AS claims`;

export interface WithClaims {
  /** Their times have come through JSON, as text. */
  claims: StoredClaim[] | null;
}

export function claimsIn({ claims }: WithClaims): StoredClaim[] {
  return (claims ?? []).map((claim) => ({
    ...claim,
    asOf: new Date(claim.asOf),
    firstSeenAt: new Date(claim.firstSeenAt),
  }));
}

export function claimsBy(db: EntityManager, source: ClaimSource): Promise<StoredClaim[]> {
  return queryRows(db, `${SELECT} WHERE source = $1`, [source]);
}

/** With the JSON that its digest was made from, so that it need not be made twice. */
export type NewClaim = StoredClaim & { json: string };

const UPSERT = `
  INSERT INTO intel.claims (cve_id, source, as_of, first_seen_at, digest, claim)
  SELECT id, source, to_timestamp(as_of / 1000), to_timestamp(seen / 1000), digest, claim
  FROM ROWS FROM (
    json_to_recordset($1) AS (id text, source text, as_of float8, seen float8, digest text),
    json_array_elements($2)
  ) AS given(id, source, as_of, seen, digest, claim)
  ON CONFLICT (cve_id, source)
  DO UPDATE SET as_of = excluded.as_of, digest = excluded.digest, claim = excluded.claim`;

export async function saveClaims(db: EntityManager, claims: NewClaim[]): Promise<void> {
  const rows = claims.map(({ cveId, source, asOf, firstSeenAt, digest }) => ({
    id: cveId,
    source,
    as_of: asOf.getTime(),
    seen: firstSeenAt.getTime(),
    digest,
  }));
  await queryRows(db, UPSERT, [JSON.stringify(rows), `[${claims.map(({ json }) => json).join()}]`]);
}

export async function deleteClaims(
  db: EntityManager,
  source: ClaimSource,
  cveIds: string[],
): Promise<void> {
  const sql = 'DELETE FROM intel.claims WHERE source = $1 AND cve_id = ANY($2)';
  await queryRows(db, sql, [source, cveIds]);
}
