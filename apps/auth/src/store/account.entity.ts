import { Column, DeleteDateColumn, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { Brand, Limits, Role, Tier } from '#contracts';

export interface Branding extends Brand {
  applyToTenants: boolean;
}

/** Owns data, keys and a tier. A tenant is an account with a parent, whose tier and quota apply. */
@Entity({ schema: 'auth', name: 'accounts' })
export class Account {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'parent_id', nullable: true })
  @ForeignKey(() => Account, { name: 'accounts_parent' })
  @Index('accounts_by_parent')
  parentId!: string | null;

  /** Only a tenant has one. */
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

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;
}

@Entity({ schema: 'auth', name: 'users' })
export class User {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'account_id' })
  @ForeignKey(() => Account, { name: 'users_account' })
  @Index('users_by_account')
  accountId!: string;

  /** In lower case. */
  @Column('text')
  @Index('users_by_email', { unique: true, where: 'removed_at IS NULL' })
  email!: string;

  @Column('text', { name: 'password_hash' })
  passwordHash!: string;

  @Column('text')
  role!: Role;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  /** The row stays for the keys and log entries that name it. TypeORM's finds leave it out. */
  @DeleteDateColumn({ type: 'timestamptz', name: 'removed_at' })
  removedAt?: Date | null;
}
