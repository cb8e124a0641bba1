import { z } from 'zod';
import {
  defineEvent,
  defineMessage,
  Field,
  type Message,
  MINUTE_MS,
  text,
  type Visibility,
} from '../core/index.js';
import type { Origin, SignedIn } from './callers.js';
import { givenPassword } from './sessions.js';

/** The services that store something for an account. */
export const STORING_SERVICES = ['auth', 'intel', 'posture', 'redteam', 'orchestrator'] as const;
export type StoringService = (typeof STORING_SERVICES)[number];

export class DeleteAccountInput {
  @Field(text({ max: 50 }), { description: 'The id of what is deleted. This cannot be undone.' })
  confirm!: string;

  @Field(givenPassword(), { optional: true, description: 'Your own, if you signed in with one.' })
  password?: string;
}

export const DeletedAccount = z.object({
  success: z.literal(true),
  id: z.string(),
  tenants: z.int().describe('How many were deleted with it.'),
});
export type DeletedAccount = z.infer<typeof DeletedAccount>;

const slow = { timeoutMs: MINUTE_MS };

export const deleteAccount = defineMessage<Origin & { id: string }, DeletedAccount>(
  'auth',
  'delete-account',
  slow,
);

/** The caller's account, or with `tenantId` one of its tenants. */
export const deleteOwnAccount = defineMessage<
  SignedIn & { tenantId?: string; input: DeleteAccountInput },
  DeletedAccount
>('auth', 'delete-own-account', slow);

/** It names the deletion's audit entry and no account, as the job's record outlives the data. */
export const accountDeleted = defineEvent<{ id: string }, StoringService>('account-deleted', [
  ...STORING_SERVICES,
]);

/** The accounts that the deletion with this audit entry covers. */
export const accountsOfDeletion = defineMessage<{ id: string }, string[]>(
  'auth',
  'accounts-of-deletion',
  { read: true },
);

/** The account's id, and then those of its tenants. */
export const accountWithTenants = defineMessage<{ id: string }, string[]>(
  'auth',
  'account-with-tenants',
  { read: true },
);

export interface RowsPosition {
  table: string;
  /** The primary key of the last row that was read. */
  key: object;
}

export interface RowsRequest {
  accountIds: string[];
  visibility: Visibility;
  after: RowsPosition | null;
}

export interface RowsPage {
  table: string;
  /** Each is a row as JSON. */
  lines: string[];
  next: RowsPosition | null;
}

export function exportRowsOf(service: StoringService): Message<RowsRequest, RowsPage> {
  return defineMessage(service, 'export-rows', { read: true, ...slow });
}
