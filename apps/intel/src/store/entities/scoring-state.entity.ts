import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { SourceId } from '../../records/source-catalogue.js';

@Entity({ schema: 'intel', name: 'source_states' })
export class SourceState {
  @PrimaryColumn('text')
  source!: SourceId;

  /** The source's own date for the newest data that we hold of it. */
  @Column('timestamptz', { name: 'newest_at' })
  newestAt!: Date;
}

/** One row. Every writer of threats locks it first. */
@Entity({ schema: 'intel', name: 'scoring_state' })
export class ScoringState {
  @PrimaryColumn('integer')
  id!: number;

  /** Goes up with each change that can move the score of threats which it did not write. */
  @Column('integer')
  revision!: number;

  /** The signature of the context in which all threats were last scored. */
  @Column('text')
  settled!: string;

  /** Since the tables were last vacuumed. */
  @Column('integer', { name: 'rows_written' })
  rowsWritten!: number;
}
