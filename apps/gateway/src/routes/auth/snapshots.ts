import { getAccount, getSupportThread, type SupportThread } from '#contracts';
import type { AuditedRequest, Snapshot } from '../../audit/declaration.js';

export function requestOf({ id, account_id, subject, status, messages }: SupportThread): Snapshot {
  return {
    id,
    accountId: account_id,
    name: subject,
    fields: { status, messages: messages.length },
  };
}

export async function storedRequest({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return requestOf(await bus.send(getSupportThread, { caller, id }));
}

export async function storedAccount({ bus, id }: AuditedRequest): Promise<Snapshot> {
  return { accountId: id, name: (await bus.send(getAccount, { id })).name };
}
