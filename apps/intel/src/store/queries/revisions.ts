import type { EntityManager } from 'typeorm';
import { SharedQuery } from '#platform';

/** What the values that a replica keeps in memory are checked against. */
export interface Revisions {
  scoring: number;
  /** The date of the newest data. */
  newestAt: Date | null;
  markers: Partial<Record<string, string>>;
}

// The starter set's date counts only while there is nothing else.
const revisions = new SharedQuery<Revisions>(`
  SELECT coalesce((SELECT revision FROM intel.scoring_state), 0) AS scoring,
    (SELECT newest_at FROM intel.source_states
     ORDER BY source = 'starter', newest_at DESC LIMIT 1) AS "newestAt",
    coalesce((SELECT json_object_agg(name, value) FROM intel.markers), '{}') AS markers`);

/** All in one query, as most reads need several of them. */
export async function currentRevisions(db: EntityManager): Promise<Revisions> {
  return (await revisions.rows(db))[0] as Revisions;
}
