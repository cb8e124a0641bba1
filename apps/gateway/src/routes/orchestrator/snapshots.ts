import { getWebhook, type StartedRun, type WebhookReply } from '#contracts';
import type { AuditedRequest, Snapshot } from '../../audit/declaration.js';

export function webhookOf({ data }: WebhookReply): Snapshot {
  const { id, name, origin, format, events, filters, enabled } = data;
  return { id, name, fields: { name, origin, format, events, filters, enabled } };
}

export async function storedWebhook({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return webhookOf(await bus.send(getWebhook, { caller, id }));
}

export function runOf({ job_id, already_running }: StartedRun): Snapshot {
  const state = already_running ? ', which was running already' : '';
  return { id: job_id, summary: `The admin started the pipeline${state}.` };
}
