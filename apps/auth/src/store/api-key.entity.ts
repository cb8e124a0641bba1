import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { Scope, ServiceRole } from '#contracts';
import { Account, User } from './account.entity.js';

@Entity({ schema: 'auth', name: 'api_keys' })
export class ApiKey {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'account_id' })
  @ForeignKey(() => Account, { name: 'api_keys_account' })
  @Index('api_keys_by_account')
  accountId!: string;

  @Column('text', { name: 'created_by' })
  @ForeignKey(() => User, { name: 'api_keys_user' })
  createdBy!: string;

  /** Who was shown the key, if it came from a rotation. */
  @Column('text', { name: 'rotated_by', nullable: true })
  rotatedBy!: string | null;

  /** Set for a key that belongs to the account, and does not act as its maker. */
  @Column('text', { name: 'service_role', nullable: true })
  serviceRole!: ServiceRole | null;

  @Column('text')
  prefix!: string;

  @Column('text')
  @Index('api_keys_by_hash', { unique: true })
  hash!: string;

  @Column('text')
  label!: string;

  @Column('text', { array: true, nullable: true })
  scopes!: Scope[] | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'expires_at', nullable: true })
  expiresAt!: Date | null;

  @Column('timestamptz', { name: 'last_used_at', nullable: true })
  lastUsedAt!: Date | null;

  @Column('timestamptz', { name: 'revoked_at', nullable: true })
  revokedAt!: Date | null;

  /** When it was last tried after being revoked, to the minute. */
  @Column('timestamptz', { name: 'refused_at', nullable: true })
  refusedAt!: Date | null;
}

export function isActive({ revokedAt, expiresAt }: ApiKey): boolean {
  return revokedAt === null && (expiresAt === null || expiresAt.getTime() > Date.now());
}
