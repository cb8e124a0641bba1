import type { EntityManager } from 'typeorm';
import type { PipelineStatus } from '#contracts';
import { queryRows } from '#platform';

type Lifetime = Omit<PipelineStatus['lifetime'], 'last_success_at'> & { last: Date | null };

const LIFETIME = `
  SELECT count(*)::int AS runs,
         count(*) FILTER (WHERE status = 'completed')::int AS completed,
         count(*) FILTER (WHERE status = 'failed')::int AS failed,
         (avg(extract(epoch FROM ended_at - started_at)) FILTER (WHERE status = 'completed') * 1000)::int
           AS average_duration_ms,
         max(ended_at) FILTER (WHERE status = 'completed') AS last
  FROM orchestrator.runs`;

export async function runStatistics(db: EntityManager): Promise<PipelineStatus['lifetime']> {
  const [{ last, ...counts }] = (await queryRows<Lifetime>(db, LIFETIME)) as [Lifetime];
  return { ...counts, last_success_at: last?.toISOString() ?? null };
}
