import { Column, Entity, type EntityManager, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { PhaseView, RunStatus, RunView } from '#contracts';
import { SerialEntity } from '#platform';

@Entity({ schema: 'orchestrator', name: 'runs' })
@Index('runs_by_status', ['status', 'position'])
export class Run extends SerialEntity {
  @Column('text')
  status!: RunStatus;

  @Column('text')
  trigger!: RunView['trigger'];

  @Column('integer', { name: 'max_items' })
  maxItems!: number;

  @Column('jsonb')
  phases!: PhaseView[];

  @Column('timestamptz', { name: 'started_at' })
  startedAt!: Date;

  @Column('timestamptz', { name: 'ended_at', nullable: true })
  endedAt!: Date | null;
}

export function lastRun(db: EntityManager, ...statuses: RunStatus[]): Promise<Run | null> {
  return db.findOne(Run, {
    where: statuses.map((status) => ({ status })),
    order: { position: 'DESC' },
  });
}

export function lastEndedRun(db: EntityManager): Promise<Run | null> {
  return lastRun(db, 'completed', 'failed', 'cancelled');
}

/** What a phase leaves for later phases and for the reports. */
@Entity({ schema: 'orchestrator', name: 'results' })
export class Result {
  @PrimaryColumn('text', { name: 'run_id' })
  @ForeignKey(() => Run, { name: 'results_run', onDelete: 'CASCADE' })
  runId!: string;

  @PrimaryColumn('text')
  kind!: string;

  @PrimaryColumn('text')
  key!: string;

  @Column('json')
  body!: unknown;
}
