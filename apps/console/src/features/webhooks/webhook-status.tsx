import type { ReactNode } from 'react';
import type { Reply } from '../../api/types';
import { Badge } from '../../ui/badges';

export type Webhook = Reply<'GET /api/v1/intel/webhooks/{id}'>['data'];

export function WebhookStatus({ webhook }: { webhook: Webhook }): ReactNode {
  if (!webhook.enabled) return <Badge>Disabled</Badge>;
  if (webhook.last_error) return <Badge tone="critical">Failing</Badge>;
  return webhook.last_attempt_at ? <Badge tone="good">Working</Badge> : <Badge>Not tried</Badge>;
}
