import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import {
  type AccountCaller,
  ApiError,
  asOfNow,
  changeWebhook,
  createWebhook,
  deleteWebhook,
  EVENT_TYPES,
  getWebhook,
  listWebhooks,
  type NewWebhookInput,
  rotateWebhookSecret,
  type SecretRotationInput,
  type WebhookChanges,
  type WebhookListReply,
  type WebhookRef,
  type WebhookReply,
  type WebhookSecretReply,
} from '#contracts';
import { Egress, Handles, inTurn, newId } from '#platform';
import { cancelPending } from './delivery/delivery-table.js';
import { newSecret } from './delivery/signature.js';
import { receiverUrl } from './receiver-url.js';
import { WebhookVault } from './vault.js';
import { webhookView } from './views.js';
import { ownWebhook, StoredWebhook } from './webhook.entity.js';

const MAX_WEBHOOKS = 20;

@Controller()
export class WebhooksController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly vault: WebhookVault,
    private readonly egress: Egress,
  ) {}

  @Handles(listWebhooks)
  async list({ caller: { accountId } }: { caller: AccountCaller }): Promise<WebhookListReply> {
    const webhooks = await this.dataSource.manager.find(StoredWebhook, {
      where: { accountId },
      order: { createdAt: 'ASC' },
    });
    return asOfNow({ items: webhooks.map(webhookView), next_cursor: null });
  }

  @Handles(getWebhook)
  async get(ref: WebhookRef): Promise<WebhookReply> {
    return asOfNow(webhookView(await ownWebhook(this.dataSource.manager, ref)));
  }

  @Handles(createWebhook)
  async create(request: {
    caller: AccountCaller;
    input: NewWebhookInput;
  }): Promise<WebhookSecretReply> {
    const { caller, input } = request;
    const { accountId } = caller;
    const url = await receiverUrl(this.egress, input.url);
    const [id, secret, now] = [newId('wh'), newSecret(), new Date()];
    return inTurn(this.dataSource, `webhooks ${accountId}`, async (db) => {
      if ((await db.countBy(StoredWebhook, { accountId })) >= MAX_WEBHOOKS) {
        throw new ApiError('CONFLICT', `An account can have ${MAX_WEBHOOKS} webhooks.`);
      }
      await db.insert(StoredWebhook, {
        id,
        accountId,
        name: input.name ?? url.hostname,
        ...this.vault.urlColumns(id, url),
        sealedSecrets: this.vault.sealSecrets(id, [secret]),
        format: input.format ?? 'json',
        events: [...new Set(input.events ?? EVENT_TYPES)],
        filters: input.filters ?? {},
        enabled: input.enabled ?? true,
        busyUntil: new Date(0),
        createdAt: now,
        updatedAt: now,
      });
      return asOfNow({ ...webhookView(await ownWebhook(db, { caller, id })), secret });
    });
  }

  @Handles(changeWebhook)
  async change(request: WebhookRef & { input: WebhookChanges }): Promise<WebhookReply> {
    const { id } = await ownWebhook(this.dataSource.manager, request);
    const { name, format, events, filters, enabled, url } = request.input;
    const changes: Partial<StoredWebhook> = {
      name,
      format,
      filters,
      enabled,
      events: events && [...new Set(events)],
      ...(url && this.vault.urlColumns(id, await receiverUrl(this.egress, url))),
      ...(enabled && { disabledReason: null }),
      updatedAt: new Date(),
    };
    await this.dataSource.transaction(async (db) => {
      await db.update(StoredWebhook, { id }, changes);
      if (enabled === false) await cancelPending(db, id);
    });
    return this.get(request);
  }

  @Handles(deleteWebhook)
  async delete(ref: WebhookRef): Promise<WebhookReply> {
    const reply = await this.get(ref);
    await this.dataSource.manager.delete(StoredWebhook, { id: reply.data.id });
    return reply;
  }

  @Handles(rotateWebhookSecret)
  rotate(request: WebhookRef & { input: SecretRotationInput }): Promise<WebhookSecretReply> {
    const { id, input } = request;
    return inTurn(this.dataSource, `webhooks ${request.caller.accountId}`, async (db) => {
      const webhook = await ownWebhook(db, request);
      const old = input.overlap_seconds > 0 ? this.vault.currentSecretOf(webhook) : null;
      const secret = newSecret();
      const changes = {
        sealedSecrets: this.vault.sealSecrets(id, old ? [secret, old] : [secret]),
        oldSecretExpiresAt: old ? new Date(Date.now() + input.overlap_seconds * 1000) : null,
        updatedAt: new Date(),
      };
      await db.update(StoredWebhook, { id }, changes);
      return asOfNow({ ...webhookView({ ...webhook, ...changes }), secret });
    });
  }
}
