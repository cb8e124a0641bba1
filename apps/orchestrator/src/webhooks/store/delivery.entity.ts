import { Column, Entity, ForeignKey, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { DeliveryStatus, WebhookEvent } from '#contracts';
import { SerialEntity } from '#platform';
import { StoredWebhook } from './webhook.entity.js';

/** One event for one webhook. */
@Entity({ schema: 'orchestrator', name: 'deliveries' })
@Index('deliveries_by_webhook', ['webhookId', 'position'])
@Index('deliveries_due', ['webhookId', 'nextAttemptAt', 'position'], {
  where: 'next_attempt_at IS NOT NULL',
})
export class Delivery extends SerialEntity {
  @Column('text', { name: 'webhook_id' })
  @ForeignKey(() => StoredWebhook, { name: 'deliveries_webhook', onDelete: 'CASCADE' })
  webhookId!: string;

  @Column('text')
  type!: WebhookEvent['type'];

  @Column('json')
  event!: WebhookEvent;

  @Column('text')
  status!: DeliveryStatus;

  @Column('integer')
  attempts!: number;

  /** Set exactly while it is pending. */
  @Column('timestamptz', { name: 'next_attempt_at', nullable: true })
  nextAttemptAt!: Date | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;
}

@Entity({ schema: 'orchestrator', name: 'delivery_attempts' })
@Index('attempts_by_webhook', ['webhookId', 'position'])
export class DeliveryAttempt {
  @PrimaryGeneratedColumn({ type: 'bigint' })
  position!: string;

  @Column('text', { name: 'delivery_id' })
  @ForeignKey(() => Delivery, { name: 'attempts_delivery', onDelete: 'CASCADE' })
  @Index('attempts_by_delivery')
  deliveryId!: string;

  @Column('text', { name: 'webhook_id' })
  webhookId!: string;

  @Column('text')
  type!: WebhookEvent['type'];

  @Column('timestamptz', { name: 'attempted_at' })
  attemptedAt!: Date;

  @Column('integer', { name: 'status_code', nullable: true })
  statusCode!: number | null;

  /** Null for a success. */
  @Column('text', { nullable: true })
  error!: string | null;

  @Column('integer', { name: 'duration_ms' })
  durationMs!: number;
}
