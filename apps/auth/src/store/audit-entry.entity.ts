import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { AuditAuthor, AuditChange, AuditedAction, AuditOutcome } from '#contracts';

@Entity({ schema: 'auth', name: 'audit_log' })
@Index('audit_log_by_account', ['accountId', 'id'])
export class AuditEntry {
  @PrimaryGeneratedColumn({ type: 'bigint' })
  id!: string;

  @Column('timestamptz')
  at!: Date;

  @Column('text', { name: 'account_id' })
  accountId!: string;

  @Column('text')
  actor!: string;

  @Column('text')
  action!: string;

  @Column('text', { nullable: true })
  target!: string | null;

  @Column('text')
  summary!: string;

  @Column('text', { nullable: true })
  address!: string | null;

  @Column('text', { name: 'request_id', nullable: true })
  requestId!: string | null;

  @Column('text', { name: 'key_id', nullable: true })
  keyId!: string | null;

  @Column('text', { name: 'target_name', nullable: true })
  targetName!: string | null;

  @Column('jsonb', { default: [] })
  changes!: AuditChange[];

  @Column('text', { default: 'succeeded' })
  outcome!: AuditOutcome;
}

/** A write that another service is making. It is kept apart, so that the log only ever grows. */
@Entity({ schema: 'auth', name: 'audit_intents' })
export class AuditIntent {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'account_id' })
  accountId!: string;

  @Column('timestamptz')
  at!: Date;

  @Column('jsonb')
  entry!: AuditAuthor & AuditedAction & { requestId: string | null };

  /** It is in the log as `unknown`. If it does finish after all, that is logged too. */
  @Column('boolean', { default: false })
  logged!: boolean;
}
