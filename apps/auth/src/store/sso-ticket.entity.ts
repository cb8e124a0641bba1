import { Column, Entity, PrimaryColumn, Unique } from 'typeorm';

/** What the provider said of a person, from its redirect until the console asks for the session. */
@Entity({ schema: 'auth', name: 'sso_tickets' })
@Unique('sso_tickets_by_flow', ['flow'])
export class SsoTicket {
  /** The hash of the browser's secret. */
  @PrimaryColumn('text')
  id!: string;

  /** The hash of the secret with which the sign-in began, so that it ends only once. */
  @Column('text')
  flow!: string;

  /** Null once it is used. */
  @Column('bytea', { nullable: true })
  sealed!: Buffer | null;

  @Column('timestamptz', { name: 'expires_at' })
  expiresAt!: Date;
}
