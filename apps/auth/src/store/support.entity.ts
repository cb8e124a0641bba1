import { Column, Entity, ForeignKey, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { SupportStatus } from '#contracts';
import { SerialEntity } from '#platform';
import { Account } from './account.entity.js';

@Entity({ schema: 'auth', name: 'support_requests' })
@Index('support_requests_by_account', ['accountId', 'position'])
export class Ticket extends SerialEntity {
  @Column('text', { name: 'account_id' })
  @ForeignKey(() => Account, { name: 'support_requests_account' })
  accountId!: string;

  @Column('text')
  subject!: string;

  @Column('text', { name: 'threat_id', nullable: true })
  threatId!: string | null;

  @Column('text', { nullable: true })
  indicator!: string | null;

  @Column('text')
  status!: SupportStatus;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;
}

@Entity({ schema: 'auth', name: 'support_messages' })
@Index('support_messages_by_request', ['requestId', 'id'])
export class TicketMessage {
  @PrimaryGeneratedColumn({ type: 'bigint' })
  id!: string;

  @Column('text', { name: 'request_id' })
  @ForeignKey(() => Ticket, { name: 'support_messages_request' })
  requestId!: string;

  /** Null for the operator. */
  @Column('text', { name: 'user_id', nullable: true })
  userId!: string | null;

  @Column('text')
  body!: string;

  @Column('timestamptz', { name: 'sent_at' })
  sentAt!: Date;
}
