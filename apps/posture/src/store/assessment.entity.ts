import { Column, Entity, Index } from 'typeorm';
import type { ActRole, AssessedControl, ControlAnswer, FrameworkId } from '#contracts';
import { OwnedEntity } from '#platform';

@Entity({ schema: 'posture', name: 'assessments' })
@Index('assessments_by_account', ['accountId', 'position'])
export class Assessment extends OwnedEntity {
  @Column('text', { name: 'framework_id' })
  frameworkId!: FrameworkId;

  @Column('text', { name: 'org_context' })
  orgContext!: string;

  @Column('jsonb', { name: 'use_cases' })
  useCases!: string[];

  @Column('text', { array: true })
  roles!: ActRole[];

  /** The assets whose scans count as evidence. Null is all of the account's. */
  @Column('text', { name: 'asset_ids', array: true, nullable: true })
  assetIds!: string[] | null;

  /** By the control's id. */
  @Column('jsonb')
  answers!: Record<string, ControlAnswer>;

  /** By the control's id. */
  @Column('jsonb', { default: {} })
  assignments!: Record<string, Pick<AssessedControl, 'owner' | 'due_at'>>;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;
}
