import { type EntityManager, In } from 'typeorm';
import type { SupportParty, SupportRequest, SupportThread } from '#contracts';
import { User } from '../store/account.entity.js';
import { accountsKnownTo } from '../store/members.js';
import { type Ticket, TicketMessage } from '../store/support.entity.js';

type Shown = Omit<Ticket, 'position'>;

export function requestView(ticket: Shown): SupportRequest {
  return {
    id: ticket.id,
    account_id: ticket.accountId,
    subject: ticket.subject,
    threat_id: ticket.threatId,
    indicator: ticket.indicator,
    status: ticket.status,
    created_at: ticket.createdAt.toISOString(),
    updated_at: ticket.updatedAt.toISOString(),
  };
}

export async function threadView(
  db: EntityManager,
  { caller }: SupportParty,
  ticket: Shown,
): Promise<SupportThread> {
  const messages = await db.find(TicketMessage, {
    where: { requestId: ticket.id },
    order: { id: 'ASC' },
  });
  const authors = await db.find(User, {
    where: {
      id: In(messages.flatMap(({ userId }) => userId ?? [])),
      ...(caller.kind === 'account' && { accountId: In(accountsKnownTo(caller)) }),
    },
    withDeleted: true,
  });
  return {
    ...requestView(ticket),
    messages: messages.map(({ userId, body, sentAt }) => ({
      from: userId ? 'account' : 'operator',
      author: authors.find(({ id }) => id === userId)?.email ?? null,
      message: body,
      sent_at: sentAt.toISOString(),
    })),
  };
}
