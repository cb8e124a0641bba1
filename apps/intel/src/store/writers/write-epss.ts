import type { EntityManager } from 'typeorm';
import type { ImportCounts } from '#contracts';
import { queryRows } from '#platform';
import type { EpssBatch } from '../../records/batch.js';
import { countSkipped, noCounts, OLDER_COPY } from '../../records/import-counts.js';
import { journalOf } from '../journal/journal.js';
import type { Epss } from '../queries/epss.js';
import { recordNewest, requireRescore } from '../queries/scoring-state.js';

/** Scores drift every day. A rise of this much is a change of outlook. */
const JUMP = 0.2;

// Of two scores for one day the higher is kept, so that the order of files never matters.
const WRITE = `
  WITH given AS (
    SELECT DISTINCT ON (cve_id) cve_id COLLATE "C", score, percentile, $4::date AS date
    FROM unnest($1::text[], $2::float8[], $3::float8[]) AS given(cve_id, score, percentile)
    ORDER BY cve_id, score DESC
  ), judged AS (
    SELECT given.*, CASE
      WHEN stored.cve_id IS NULL THEN 'added'
      WHEN (given.date, given.score) > (stored.date, stored.score) THEN 'changed'
      WHEN (given.date, given.score) = (stored.date, stored.score) THEN 'unchanged'
      ELSE 'older' END AS outcome,
      stored.score AS old_score, stored.percentile AS old_percentile, stored.date AS old_date
    FROM given LEFT JOIN LATERAL (
      SELECT * FROM intel.epss WHERE epss.cve_id = given.cve_id LIMIT 1) stored ON true
  ), written AS (
    INSERT INTO intel.epss
    SELECT cve_id, score, percentile, date FROM judged WHERE outcome IN ('added', 'changed')
    ON CONFLICT (cve_id) DO UPDATE
    SET score = excluded.score, percentile = excluded.percentile, date = excluded.date
  )
  SELECT outcome, count(*)::integer, json_object_agg(cve_id, CASE WHEN old_score IS NOT NULL
    THEN json_build_object('score', old_score, 'percentile', old_percentile, 'date', old_date) END
  ) FILTER (WHERE outcome <> 'older' AND score - coalesce(old_score, 0) >= ${JUMP}) AS jumps
  FROM judged GROUP BY outcome`;

interface Outcome {
  outcome: 'added' | 'changed' | 'unchanged' | 'older';
  count: number;
  /** The score before the jump, by CVE. */
  jumps: Record<string, Epss | null> | null;
}

export async function writeEpss(db: EntityManager, batch: EpssBatch): Promise<ImportCounts> {
  const columns = [0, 1, 2].map((column) => batch.records.map((record) => record[column]));
  const counts = noCounts();
  let repeated = batch.records.length;
  const outcomes = await queryRows<Outcome>(db, WRITE, [...columns, batch.date]);
  for (const { outcome, count, jumps } of outcomes) {
    for (const [id, old] of Object.entries(jumps ?? {})) journalOf(db)?.epssJumps.set(id, old);
    if (outcome === 'older') countSkipped(counts, OLDER_COPY, count);
    else counts[outcome] = count;
    repeated -= count;
  }
  countSkipped(counts, 'listed twice', repeated);
  await recordNewest(db, 'epss', `${batch.date}T00:00:00.000Z`);
  if (counts.added + counts.changed > 0) await requireRescore(db);
  return counts;
}
