import { Column, Entity, type EntityManager, Index, PrimaryColumn } from 'typeorm';
import {
  type EventType,
  notFound,
  type WebhookFilters,
  type WebhookFormat,
  type WebhookRef,
} from '#contracts';

@Entity({ schema: 'orchestrator', name: 'webhooks' })
export class StoredWebhook {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'account_id' })
  @Index('webhooks_by_account')
  accountId!: string;

  @Column('text')
  name!: string;

  /** Null for one made with release 0.3.0. */
  @Column('text', { name: 'created_by', nullable: true })
  createdBy!: string | null;

  @Column('text', { name: 'url_set_by', nullable: true })
  urlSetBy!: string | null;

  /** The users whose removal has paused it. Each does so once, so that it can be enabled again. */
  @Column('text', { name: 'paused_for', array: true, default: '{}' })
  pausedFor!: string[];

  @Column('text')
  origin!: string;

  /** Whoever has the URL of a Slack or Teams webhook can post to the channel. */
  @Column('bytea', { name: 'sealed_url' })
  sealedUrl!: Buffer;

  /** The current secret, and then the one before it. */
  @Column('bytea', { name: 'sealed_secrets' })
  sealedSecrets!: Buffer;

  @Column('timestamptz', { name: 'old_secret_expires_at', nullable: true })
  oldSecretExpiresAt!: Date | null;

  @Column('text')
  format!: WebhookFormat;

  @Column('text', { array: true })
  events!: EventType[];

  @Column('json')
  filters!: WebhookFilters;

  @Column('boolean')
  enabled!: boolean;

  @Column('text', { name: 'disabled_reason', nullable: true })
  disabledReason!: string | null;

  /** Until then a replica is sending to the receiver, or the receiver is being given a pause. */
  @Column('timestamptz', { name: 'busy_until' })
  busyUntil!: Date;

  @Column('timestamptz', { name: 'last_attempt_at', nullable: true })
  lastAttemptAt!: Date | null;

  @Column('text', { name: 'last_error', nullable: true })
  lastError!: string | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;
}

export async function ownWebhook(
  db: EntityManager,
  { caller: { accountId }, id }: WebhookRef,
): Promise<StoredWebhook> {
  const webhook = await db.findOneBy(StoredWebhook, { id, accountId });
  if (!webhook) throw notFound('webhook');
  return webhook;
}

/** When the secret before the current one stops signing. Null if it has. */
export function overlapEnd({ oldSecretExpiresAt: end }: StoredWebhook): Date | null {
  return end && end.getTime() > Date.now() ? end : null;
}
