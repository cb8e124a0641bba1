import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** What one batch has changed that bears on the matches of components. Only the newest are kept. */
@Entity({ schema: 'intel', name: 'advisory_changes' })
export class AdvisoryChange {
  @PrimaryGeneratedColumn({ type: 'bigint' })
  revision!: string;

  /** Null stands for everything. */
  @Column('text', { array: true, nullable: true })
  keys!: string[] | null;
}
