import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountCaller,
  ApiError,
  asOfNow,
  changeWebhook,
  createWebhook,
  deleteWebhook,
  describeMakers,
  EVENT_TYPES,
  getWebhook,
  listWebhooks,
  type Maker,
  pauseWebhooksOf,
  type RequestOf,
  rotateWebhookSecret,
  type WebhookListReply,
  type WebhookRef,
  type WebhookReply,
  type WebhookSecretReply,
} from '#contracts';
import { Bus, Egress, Handles, lockedTransaction, newId } from '#platform';
import { pauseForRemoval } from './delivery/removed-members.js';
import { newSecret } from './delivery/signature.js';
import { receiverUrl } from './receiver-url.js';
import { cancelPending } from './store/delivery-table.js';
import { WebhookVault } from './store/vault.js';
import { ownWebhook, StoredWebhook } from './store/webhook.entity.js';
import { webhookView } from './views.js';

const MAX_WEBHOOKS = 20;

@Controller()
export class WebhooksController {
  constructor(
    private readonly db: EntityManager,
    private readonly vault: WebhookVault,
    private readonly egress: Egress,
    private readonly bus: Bus,
  ) {}

  @Handles(listWebhooks)
  async list({ caller }: { caller: AccountCaller }): Promise<WebhookListReply> {
    const webhooks = await this.db.find(StoredWebhook, {
      where: { accountId: caller.accountId },
      order: { createdAt: 'ASC' },
    });
    const makers = await this.makers(caller, webhooks);
    return asOfNow({ items: webhooks.map((one) => webhookView(one, makers)), next_cursor: null });
  }

  @Handles(getWebhook)
  async get(ref: WebhookRef): Promise<WebhookReply> {
    const webhook = await ownWebhook(this.db, ref);
    return asOfNow(webhookView(webhook, await this.makers(ref.caller, [webhook])));
  }

  @Handles(createWebhook)
  async create(request: RequestOf<typeof createWebhook>): Promise<WebhookSecretReply> {
    const { caller, input } = request;
    const { accountId } = caller;
    const url = await receiverUrl(this.egress, input.url);
    const [id, secret, now] = [newId('wh'), newSecret(), new Date()];
    const makers = await this.makers(caller, [{ createdBy: caller.userId }]);
    return lockedTransaction(this.db, `webhooks ${accountId}`, async (db) => {
      if ((await db.countBy(StoredWebhook, { accountId })) >= MAX_WEBHOOKS) {
        throw new ApiError('CONFLICT', `An account can have ${MAX_WEBHOOKS} webhooks.`);
      }
      await db.insert(StoredWebhook, {
        id,
        accountId,
        createdBy: caller.userId,
        urlSetBy: caller.userId,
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
      return asOfNow({ ...webhookView(await ownWebhook(db, { caller, id }), makers), secret });
    });
  }

  @Handles(changeWebhook)
  async change(request: RequestOf<typeof changeWebhook>): Promise<WebhookReply> {
    const { id } = await ownWebhook(this.db, request);
    const { name, format, events, filters, enabled, url } = request.input;
    const changes: Partial<StoredWebhook> = {
      name,
      format,
      filters,
      enabled,
      events: events && [...new Set(events)],
      ...(url && this.vault.urlColumns(id, await receiverUrl(this.egress, url))),
      ...(url && { urlSetBy: request.caller.userId }),
      ...(enabled && { disabledReason: null }),
      updatedAt: new Date(),
    };
    await this.db.transaction(async (db) => {
      await db.update(StoredWebhook, { id }, changes);
      if (enabled === false) await cancelPending(db, id);
    });
    return this.get(request);
  }

  @Handles(deleteWebhook)
  async delete(ref: WebhookRef): Promise<WebhookReply> {
    const reply = await this.get(ref);
    await this.db.delete(StoredWebhook, { id: reply.data.id });
    return reply;
  }

  @Handles(rotateWebhookSecret)
  async rotate(request: RequestOf<typeof rotateWebhookSecret>): Promise<WebhookSecretReply> {
    const { id, input, caller } = request;
    const makers = await this.makers(caller, [await ownWebhook(this.db, request)]);
    return lockedTransaction(this.db, `webhooks ${request.caller.accountId}`, async (db) => {
      const webhook = await ownWebhook(db, request);
      const old = input.overlap_seconds > 0 ? this.vault.currentSecretOf(webhook) : null;
      const secret = newSecret();
      const changes = {
        sealedSecrets: this.vault.sealSecrets(id, old ? [secret, old] : [secret]),
        oldSecretExpiresAt: old ? new Date(Date.now() + input.overlap_seconds * 1000) : null,
        updatedAt: new Date(),
      };
      await db.update(StoredWebhook, { id }, changes);
      return asOfNow({ ...webhookView({ ...webhook, ...changes }, makers), secret });
    });
  }

  @Handles(pauseWebhooksOf)
  pause({ userId }: { userId: string }): Promise<number> {
    return pauseForRemoval(this.db, userId);
  }

  private makers(
    caller: AccountCaller,
    webhooks: Pick<StoredWebhook, 'createdBy'>[],
  ): Promise<Record<string, Maker>> {
    const ids = webhooks.flatMap(({ createdBy }) => createdBy ?? []);
    return this.bus.send(describeMakers, { caller, ids });
  }
}
