import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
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
}
