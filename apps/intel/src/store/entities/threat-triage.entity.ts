import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { TriageColumns, TriageRecord } from '#contracts';

/** It has no foreign key, so that a team's decisions outlast a purge and import of the source. */
@Entity({ schema: 'intel', name: 'threat_triage' })
export class ThreatTriage implements TriageColumns {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  @PrimaryColumn('text', { name: 'threat_id', collation: 'C' })
  threatId!: string;

  @Column('jsonb')
  record!: TriageRecord;

  @Column('timestamptz', { name: 'closed_until', nullable: true })
  closedUntil!: Date | null;

  @Column('timestamptz', { name: 'overdue_from', nullable: true })
  overdueFrom!: Date | null;
}
