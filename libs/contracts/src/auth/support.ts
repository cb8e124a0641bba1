import { z } from 'zod';
import { type AccountCaller, defineMessage, Field, oneOf, PageQuery, text } from '../core/index.js';

export const SUPPORT_STATUSES = ['open', 'answered', 'closed'] as const;
export type SupportStatus = (typeof SUPPORT_STATUSES)[number];

const message = text({ max: 10_000 });

export class SupportRequestInput {
  @Field(text({ max: 200 }))
  subject!: string;

  @Field(message)
  message!: string;

  @Field(text({ max: 100 }), {
    optional: true,
    description: 'The id of a CVE or an AI threat. Give this, `indicator` or both.',
  })
  threat_id?: string;

  @Field(text({ max: 2048 }), {
    optional: true,
    description: 'An address, domain, URL or hash, known here or not. It is kept as text.',
  })
  indicator?: string;
}

export class SupportMessageInput {
  @Field(message)
  message!: string;
}

export class SupportStatusInput {
  @Field(oneOf(['open', 'closed']))
  status!: 'open' | 'closed';
}

export class SupportQuery extends PageQuery {
  @Field(oneOf(SUPPORT_STATUSES), { optional: true })
  status?: SupportStatus;
}

export const SupportRequest = z.object({
  id: z.string(),
  account_id: z.string(),
  subject: z.string(),
  threat_id: z.string().nullable(),
  indicator: z.string().nullable(),
  status: z.enum(SUPPORT_STATUSES).describe('`open` waits for the operator.'),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type SupportRequest = z.infer<typeof SupportRequest>;

export const SupportThread = SupportRequest.extend({
  messages: z.array(
    z.object({
      from: z.enum(['account', 'operator']),
      author: z.string().nullable().describe('The email address of a member of the account.'),
      message: z.string(),
      sent_at: z.iso.datetime(),
    }),
  ),
});
export type SupportThread = z.infer<typeof SupportThread>;

export const SupportList = z.object({
  requests: z.array(SupportRequest),
  total: z.int(),
  next_cursor: z.string().nullable(),
});
export type SupportList = z.infer<typeof SupportList>;

/** An account, which reaches its own requests, or the operator, who reaches all. */
export type SupportParty = { caller: AccountCaller | { kind: 'admin' } };
export type SupportRef = SupportParty & { id: string };

export const openSupportRequest = defineMessage<
  { caller: AccountCaller; input: SupportRequestInput },
  SupportThread
>('auth', 'open-support-request');

export const listSupportRequests = defineMessage<
  SupportParty & { query: SupportQuery },
  SupportList
>('auth', 'list-support-requests', { read: true });

export const getSupportThread = defineMessage<SupportRef, SupportThread>('auth', 'support-thread', {
  read: true,
});

export const addSupportMessage = defineMessage<
  SupportRef & { input: SupportMessageInput },
  SupportThread
>('auth', 'add-support-message');

export const setSupportStatus = defineMessage<
  SupportRef & { input: SupportStatusInput },
  SupportThread
>('auth', 'set-support-status');
