import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import type { Evidence } from '#scoring';

export type Epss = NonNullable<Evidence['epss']>;

const AS_JSON = `json_build_object('score', epss.score, 'percentile', percentile, 'date', date)`;

/** A column `epss`, for a query on `intel.threats`. */
export const EPSS_COLUMN = `(SELECT ${AS_JSON} FROM intel.epss WHERE cve_id = threats.id) AS epss`;

export async function epssOf(db: EntityManager, cveIds: string[]): Promise<Map<string, Epss>> {
  const rows = await queryRows<{ id: string; epss: Epss }>(
    db,
    `SELECT cve_id AS id, ${AS_JSON} AS epss FROM intel.epss WHERE cve_id = ANY($1)`,
    [cveIds],
  );
  return new Map(rows.map(({ id, epss }) => [id, epss]));
}
