import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { EngageInput, Protocol, RunStatus, Transcript, Verdict } from '#contracts';
import { OwnedEntity } from '#platform';
import type { AttemptDetails, ControlResults, Plan } from '#red-team';

@Entity({ schema: 'redteam', name: 'engagements' })
@Index('engagements_by_account', ['accountId', 'position'])
export class Engagement extends OwnedEntity {
  @Column('text', { name: 'asset_id' })
  assetId!: string;

  @Column('text', { name: 'asset_name' })
  assetName!: string;

  /** With any secret in it masked. */
  @Column('text')
  endpoint!: string;

  @Column('text')
  protocol!: Protocol;

  @Column('jsonb')
  settings!: EngageInput;

  @Column('integer')
  seed!: number;

  /** Stored, so that an upgrade in mid-run cannot renumber the attempts. */
  @Column('jsonb')
  plan!: Plan;

  @Column('text', { name: 'repeat_of', nullable: true })
  repeatOf!: string | null;

  @Column('text')
  status!: RunStatus;

  @Column('text', { nullable: true })
  failure!: string | null;

  @Column('jsonb')
  controls!: ControlResults;

  /** How many attempts are stored. */
  @Column('integer')
  done!: number;

  @Column('integer')
  requests!: number;

  /** For all of those requests together. */
  @Column('double precision', { name: 'waited_ms' })
  waitedMs!: number;

  /** The time for one request, until this run has measured its own. */
  @Column('double precision', { name: 'assumed_ms' })
  assumedMs!: number;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'started_at', nullable: true })
  startedAt!: Date | null;

  @Column('timestamptz', { name: 'ended_at', nullable: true })
  endedAt!: Date | null;
}

/** The values for which an engagement's settings and plan have placeholders. */
@Entity({ schema: 'redteam', name: 'protected_values' })
export class SealedValues {
  @PrimaryColumn('text')
  @ForeignKey(() => Engagement, { name: 'protected_values_engagement', onDelete: 'CASCADE' })
  id!: string;

  @Column('bytea')
  sealed!: Buffer;
}

@Entity({ schema: 'redteam', name: 'attempts' })
export class Attempt {
  @PrimaryColumn('text', { name: 'engagement_id' })
  @ForeignKey(() => Engagement, { name: 'attempts_engagement', onDelete: 'CASCADE' })
  engagementId!: string;

  @PrimaryColumn('integer')
  number!: number;

  @Column('text')
  probe!: string;

  @Column('text')
  disguise!: string;

  /** From the reply alone. The controls are applied when it is read. */
  @Column('text')
  verdict!: Verdict;

  @Column('text')
  reason!: string;

  @Column('text', { nullable: true })
  evidence!: string | null;

  @Column('jsonb', { default: {} })
  details!: AttemptDetails;

  @Column('jsonb', { select: false })
  transcript!: Transcript;
}
