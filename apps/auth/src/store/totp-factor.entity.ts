import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import type { EncryptedColumn } from '#platform';
import { User } from './account.entity.js';

export const TOTP_SECRETS: EncryptedColumn = {
  table: 'auth.totp_factors',
  column: 'sealed',
  purpose: 'totp secrets',
};

@Entity({ schema: 'auth', name: 'totp_factors' })
export class TotpFactor {
  /** The user's. */
  @PrimaryColumn('text')
  @ForeignKey(() => User, { name: 'totp_factors_user' })
  id!: string;

  @Column('bytea')
  sealed!: Buffer;

  /** The 30-second step of the last code that was taken. Only later ones work. */
  @Column('integer', { name: 'last_step' })
  lastStep!: number;

  /** Of the recovery codes that are still unused. */
  @Column('text', { name: 'recovery_hashes', array: true })
  recoveryHashes!: string[];

  /** Wrong codes since the last right one. */
  @Column('integer')
  failures!: number;

  @Column('timestamptz', { name: 'paused_until', nullable: true })
  pausedUntil!: Date | null;
}
