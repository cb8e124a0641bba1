import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The validators for a conditional request. */
export interface Validators {
  etag?: string;
  lastModified?: string;
}

/** A source's record count and sync state. */
@Entity({ schema: 'intel', name: 'sources' })
export class StoredSource {
  @PrimaryColumn('text')
  id!: string;

  @Column('integer', { default: 0 })
  records!: number;

  /** By the source's own dates. */
  @Column('timestamptz', { name: 'newest_at', nullable: true })
  newestAt!: Date | null;

  /** When records last arrived, by sync or by import. */
  @Column('timestamptz', { name: 'stored_at', nullable: true })
  storedAt!: Date | null;

  /**
   * Its `newestAt` when a load last ended. Null until the first load ends, which suppresses alerts.
   */
  @Column('timestamptz', { name: 'alerts_from', nullable: true })
  alertsFrom!: Date | null;

  @Column('boolean', { default: false })
  paused!: boolean;

  @Column('boolean', { default: true })
  redistribute!: boolean;

  @Column('timestamptz', { name: 'synced_at', nullable: true })
  syncedAt!: Date | null;

  @Column('timestamptz', { name: 'next_sync_at', nullable: true })
  nextSyncAt!: Date | null;

  /** From the publisher's Retry-After header. */
  @Column('timestamptz', { name: 'retry_after', nullable: true })
  retryAfter!: Date | null;

  /** Consecutive failures. */
  @Column('integer', { default: 0 })
  failures!: number;

  @Column('text', { name: 'last_error', nullable: true })
  lastError!: string | null;

  @Column('timestamptz', { name: 'last_error_at', nullable: true })
  lastErrorAt!: Date | null;

  /** Where the next sync resumes. */
  @Column('json', { nullable: true })
  position!: object | null;

  /** By a digest of the URL, which can hold a key. */
  @Column('json', { nullable: true })
  validators!: Record<string, Validators> | null;
}
