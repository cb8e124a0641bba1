import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import type { TriageColumns, TriageRecord } from '#contracts';
import { Asset } from './asset.entity.js';

@Entity({ schema: 'posture', name: 'finding_triage' })
export class StoredTriage implements TriageColumns {
  @PrimaryColumn('text', { name: 'asset_id' })
  @ForeignKey(() => Asset, { name: 'finding_triage_asset', onDelete: 'CASCADE' })
  assetId!: string;

  @PrimaryColumn('text', { name: 'finding_id' })
  findingId!: string;

  @Column('jsonb')
  record!: TriageRecord;

  @Column('timestamptz', { name: 'closed_until', nullable: true })
  closedUntil!: Date | null;

  @Column('timestamptz', { name: 'overdue_from', nullable: true })
  overdueFrom!: Date | null;
}
