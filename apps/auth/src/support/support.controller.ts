import { Controller } from '@nestjs/common';
import { EntityManager, Not } from 'typeorm';
import {
  addSupportMessage,
  ApiError,
  getSupportThread,
  invalidField,
  listSupportRequests,
  notFound,
  openSupportRequest,
  type RequestOf,
  setSupportStatus,
  type SupportList,
  type SupportParty,
  type SupportRef,
  type SupportStatus,
  type SupportThread,
} from '#contracts';
import { Handles, newestFirst, newId } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { changeAccount } from '../store/rows.js';
import { Ticket, TicketMessage } from '../store/support.entity.js';
import { requestView, threadView } from './support-views.js';

const MAX_UNCLOSED = 100;
const MAX_MESSAGES = 100;

@Controller()
export class SupportController {
  constructor(private readonly db: EntityManager) {}

  @Handles(openSupportRequest)
  open(request: RequestOf<typeof openSupportRequest>): Promise<SupportThread> {
    const { caller, input } = request;
    if (!input.threat_id && !input.indicator) {
      throw invalidField('threat_id', 'is required, unless `indicator` is given');
    }
    const now = new Date();
    const ticket = {
      id: newId('sup'),
      accountId: caller.accountId,
      subject: input.subject,
      threatId: input.threat_id?.toUpperCase() ?? null,
      indicator: input.indicator ?? null,
      status: 'open' as const,
      createdAt: now,
      updatedAt: now,
    };
    return authorizedTransaction(this.db, caller, async (db) => {
      await assertBelowCap(db, caller.accountId);
      await db.insert(Ticket, ticket);
      await addMessage(db, { caller, id: ticket.id }, input.message);
      return threadView(db, request, ticket);
    });
  }

  @Handles(listSupportRequests)
  async list(request: RequestOf<typeof listSupportRequests>): Promise<SupportList> {
    const { query } = request;
    const where = { ...accountFilterOf(request), ...(query.status && { status: query.status }) };
    const page = await newestFirst(this.db, Ticket, 'position', where, query);
    return {
      requests: page.rows.map(requestView),
      total: await this.db.countBy(Ticket, where),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(getSupportThread)
  async thread(request: SupportRef): Promise<SupportThread> {
    return threadView(this.db, request, await findTicket(this.db, request));
  }

  @Handles(addSupportMessage)
  reply(request: RequestOf<typeof addSupportMessage>): Promise<SupportThread> {
    const status = request.caller.kind === 'admin' ? 'answered' : 'open';
    return this.moveTo(request, status, request.input.message);
  }

  @Handles(setSupportStatus)
  setStatus(request: RequestOf<typeof setSupportStatus>): Promise<SupportThread> {
    return this.moveTo(request, request.input.status);
  }

  private async moveTo(
    request: SupportRef,
    status: SupportStatus,
    message?: string,
  ): Promise<SupportThread> {
    const ticket = await findTicket(this.db, request);
    const change = async (db: EntityManager): Promise<SupportThread> => {
      if (message) await addMessage(db, request, message);
      const changes = { status, updatedAt: new Date() };
      await db.update(Ticket, ticket.id, changes);
      return threadView(db, request, { ...ticket, ...changes });
    };
    const { caller } = request;
    return caller.kind === 'admin'
      ? changeAccount(this.db, ticket, change)
      : authorizedTransaction(this.db, caller, change);
  }
}

function accountFilterOf({ caller }: SupportParty): { accountId?: string } {
  return caller.kind === 'admin' ? {} : { accountId: caller.accountId };
}

async function findTicket(db: EntityManager, request: SupportRef): Promise<Ticket> {
  const ticket = await db.findOneBy(Ticket, { id: request.id, ...accountFilterOf(request) });
  if (!ticket) throw notFound('support request');
  return ticket;
}

async function assertBelowCap(db: EntityManager, accountId: string): Promise<void> {
  if ((await db.countBy(Ticket, { accountId, status: Not('closed') })) < MAX_UNCLOSED) return;
  throw new ApiError('CONFLICT', `You have ${MAX_UNCLOSED} requests open. Close one first.`);
}

async function addMessage(
  db: EntityManager,
  { caller, id: requestId }: SupportRef,
  body: string,
): Promise<void> {
  if ((await db.countBy(TicketMessage, { requestId })) >= MAX_MESSAGES) {
    throw new ApiError('CONFLICT', `A request holds ${MAX_MESSAGES} messages. Open a new one.`);
  }
  const userId = caller.kind === 'account' ? caller.userId : null;
  await db.insert(TicketMessage, { requestId, userId, body, sentAt: new Date() });
}
