import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { Role } from '#contracts';
import { Account } from './account.entity.js';

@Entity({ schema: 'auth', name: 'invitations' })
export class StoredInvitation {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'account_id' })
  @ForeignKey(() => Account, { name: 'invitations_account' })
  @Index('invitations_by_account')
  accountId!: string;

  @Column('text', { name: 'invited_by' })
  invitedBy!: string;

  @Column('text')
  email!: string;

  @Column('text')
  role!: Role;

  /** Of the token. */
  @Column('text')
  @Index('invitations_by_hash', { unique: true })
  hash!: string;

  @Column('timestamptz', { name: 'expires_at' })
  expiresAt!: Date;
}
