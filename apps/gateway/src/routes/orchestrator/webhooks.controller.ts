import { Body, Controller, Param } from '@nestjs/common';
import {
  type AccountCaller,
  changeWebhook,
  createWebhook,
  deleteWebhook,
  getWebhook,
  listWebhooks,
  NewWebhookInput,
  rotateWebhookSecret,
  SecretRotationInput,
  WebhookChanges,
  WebhookListReply,
  WebhookReply,
  WebhookSecretReply,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { storedWebhook, webhookOf } from './snapshots.js';
import { access } from './webhooks-access.js';

@Controller()
export class WebhooksController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/webhooks', {
    summary: 'List webhooks',
    access,
    reply: WebhookListReply,
  })
  list(@CurrentCaller() caller: AccountCaller): Promise<WebhookListReply> {
    return this.bus.send(listWebhooks, { caller });
  }

  @Route('POST /api/v1/intel/webhooks', {
    summary: 'Create a webhook. Its secret is shown once',
    access,
    audit: audited('webhook.created', { after: webhookOf }),
    status: 201,
    refuses: ['CONFLICT'],
    reply: WebhookSecretReply,
  })
  create(
    @CurrentCaller() caller: AccountCaller,
    @Body() input: NewWebhookInput,
  ): Promise<WebhookSecretReply> {
    return this.bus.send(createWebhook, { caller, input });
  }

  @Route('GET /api/v1/intel/webhooks/:id', {
    summary: 'One webhook',
    access,
    reply: WebhookReply,
  })
  get(@CurrentCaller() caller: AccountCaller, @Param('id') id: string): Promise<WebhookReply> {
    return this.bus.send(getWebhook, { caller, id });
  }

  @Route('PATCH /api/v1/intel/webhooks/:id', {
    summary: 'Edit, disable or enable a webhook',
    access,
    audit: audited('webhook.updated', {
      before: storedWebhook,
      after: webhookOf,
      secrets: ['url'],
    }),
    reply: WebhookReply,
  })
  change(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: WebhookChanges,
  ): Promise<WebhookReply> {
    return this.bus.send(changeWebhook, { caller, id, input });
  }

  @Route('DELETE /api/v1/intel/webhooks/:id', {
    summary: 'Delete a webhook, with its deliveries',
    access,
    audit: audited('webhook.deleted', { before: storedWebhook }),
    reply: WebhookReply,
  })
  delete(@CurrentCaller() caller: AccountCaller, @Param('id') id: string): Promise<WebhookReply> {
    return this.bus.send(deleteWebhook, { caller, id });
  }

  @Route('POST /api/v1/intel/webhooks/:id/rotate', {
    summary: 'Make a new secret. The old one signs too for a while',
    access,
    audit: audited('webhook.rotated', { before: storedWebhook }),
    reply: WebhookSecretReply,
  })
  rotate(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: SecretRotationInput,
  ): Promise<WebhookSecretReply> {
    return this.bus.send(rotateWebhookSecret, { caller, id, input });
  }
}
