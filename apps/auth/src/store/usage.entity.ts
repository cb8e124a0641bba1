// In these keys an empty string stands for "no account" or "no key", because a key cannot be null.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ApiGroup } from '#contracts';

/** Requests by the minute, in enough detail to see abuse. */
@Entity({ schema: 'auth', name: 'request_records' })
class StoredRequests {
  @PrimaryColumn('timestamptz')
  minute!: Date;

  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  @PrimaryColumn('text', { name: 'key_id' })
  keyId!: string;

  @PrimaryColumn('text')
  route!: string;

  @PrimaryColumn('smallint')
  status!: number;

  @PrimaryColumn('text')
  address!: string;

  @Column('integer')
  count!: number;
}

/** The same requests by the day, which is all that usage reports read. */
@Entity({ schema: 'auth', name: 'usage_days' })
class UsageDay {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  @PrimaryColumn('date')
  day!: string;

  @PrimaryColumn('text', { name: 'key_id' })
  keyId!: string;

  @PrimaryColumn('text', { name: 'api_group' })
  group!: ApiGroup;

  @Column('bigint')
  requests!: string;

  @Column('bigint', { name: 'rate_limited' })
  rateLimited!: string;
}

/** The last reported state of a quota counter. */
@Entity({ schema: 'auth', name: 'quota_windows' })
class QuotaWindow {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  @PrimaryColumn('text')
  name!: string;

  @Column('bigint')
  used!: string;

  @Column('timestamptz', { name: 'resets_at' })
  resetsAt!: Date;
}

@Entity({ schema: 'auth', name: 'usage_batches' })
class StoredBatch {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('timestamptz', { name: 'stored_at' })
  storedAt!: Date;
}

export const USAGE_ENTITIES = [StoredRequests, UsageDay, QuotaWindow, StoredBatch];
