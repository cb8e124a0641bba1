import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { SignInMethod } from '#contracts';
import { User } from './account.entity.js';

/** A token works only while its session has a row here. */
@Entity({ schema: 'auth', name: 'sessions' })
export class Session {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'user_id' })
  @ForeignKey(() => User, { name: 'sessions_user' })
  @Index('sessions_by_user')
  userId!: string;

  @Column('timestamptz', { name: 'expires_at' })
  expiresAt!: Date;

  @Column('text', { default: 'password' })
  method!: SignInMethod;

  @Column('timestamptz', { name: 'created_at', default: () => 'now()' })
  createdAt!: Date;

  @Column('text', { nullable: true })
  address!: string | null;

  @Column('text', { name: 'user_agent', nullable: true })
  userAgent!: string | null;

  /** Encrypted. With these the provider is asked about the user before each renewal. */
  @Column('bytea', { name: 'provider_tokens', nullable: true })
  providerTokens!: Buffer | null;
}
