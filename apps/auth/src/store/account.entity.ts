import { Column, DeleteDateColumn, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { Brand, Limits, AccountPolicy, Role, Tier } from '#contracts';

export interface Branding extends Brand {
  applyToTenants: boolean;
}

const ACTIVE = { unique: true, where: 'removed_at IS NULL' };

/** Owns data, keys and a tier. A tenant is an account with a parent, whose tier and quota apply. */
@Entity({ schema: 'auth', name: 'accounts' })
export class Account {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'parent_id', nullable: true })
  @ForeignKey(() => Account, { name: 'accounts_parent' })
  @Index('accounts_by_parent')
  parentId!: string | null;

  /** A tenant always has one. */
  @Column('text', { nullable: true })
  name!: string | null;

  @Column('text')
  tier!: Tier;

  /** Only those that differ from the tier's. */
  @Column('jsonb')
  limits!: Partial<Limits>;

  /** By the operator. */
  @Column('boolean')
  disabled!: boolean;

  /** By a tenant's parent, who must not be able to undo what the operator did. */
  @Column('boolean', { default: false })
  suspended!: boolean;

  @Column('jsonb', { nullable: true })
  branding!: Branding | null;

  @Column('jsonb')
  policy!: AccountPolicy;

  /** The provider's groups whose people sign in to this account. */
  @Column('jsonb', { name: 'sso_groups', default: [] })
  ssoGroups!: { group: string; role: Role }[];

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;
}

/** Nobody verifies an email address, so one in use in another account keeps nobody out of this. */
@Entity({ schema: 'auth', name: 'users' })
@Index('users_by_email', ['email', 'accountId'], ACTIVE)
@Index('users_by_identity', ['ssoIssuer', 'ssoSubject'], ACTIVE)
export class User {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'account_id' })
  @ForeignKey(() => Account, { name: 'users_account' })
  @Index('users_by_account')
  accountId!: string;

  /** In lower case. */
  @Column('text')
  email!: string;

  /** Empty for a user who signs in through the provider. */
  @Column('text', { name: 'password_hash' })
  passwordHash!: string;

  @Column('text')
  role!: Role;

  @Column('text', { name: 'sso_issuer', nullable: true })
  ssoIssuer!: string | null;

  @Column('text', { name: 'sso_subject', nullable: true })
  ssoSubject!: string | null;

  /** Their own keys stop then, unless the provider has vouched for them again. */
  @Column('timestamptz', { name: 'keys_until', nullable: true })
  keysUntil!: Date | null;

  @Column('timestamptz', { name: 'bypass_sso_until', nullable: true })
  bypassSsoUntil!: Date | null;

  /** A factor that is set up counts only once a code has confirmed it. */
  @Column('boolean', { name: 'has_totp', default: false })
  hasTotp!: boolean;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  /** The row stays for the keys and log entries that name it. TypeORM's finds leave it out. */
  @DeleteDateColumn({ type: 'timestamptz', name: 'removed_at' })
  removedAt?: Date | null;
}
