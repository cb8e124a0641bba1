import { z } from 'zod';
import {
  type AccountCaller,
  defineMessage,
  Field,
  flag,
  type PageQuery,
  text,
} from '../core/index.js';
import type { SignedIn } from './callers.js';

/** With this header, an account's credentials act within one of its tenants. */
export const TENANT_HEADER = 'x-tenant-id';

const name = text({ max: 100 });

export class CreateTenantInput {
  @Field(name)
  name!: string;
}

export class ChangeTenantInput {
  @Field(name, { optional: true })
  name?: string;

  @Field(flag(), {
    optional: true,
    description: "Stops the tenant's own keys, members and alerts. You can still act within it.",
  })
  suspended?: boolean;
}

export const Tenant = z.object({
  id: z.string().describe('Send it as X-Tenant-Id to act within the tenant.'),
  name: z.string(),
  suspended: z.boolean(),
  created_at: z.iso.datetime(),
});
export type Tenant = z.infer<typeof Tenant>;

export const TenantList = z.object({
  tenants: z.array(Tenant),
  total: z.int(),
  next_cursor: z.string().nullable(),
});
export type TenantList = z.infer<typeof TenantList>;

export const createTenant = defineMessage<SignedIn & { input: CreateTenantInput }, Tenant>(
  'auth',
  'create-tenant',
);

export const changeTenant = defineMessage<
  SignedIn & { id: string; input: ChangeTenantInput },
  Tenant
>('auth', 'change-tenant');

export const getTenant = defineMessage<{ caller: AccountCaller; id: string }, Tenant>(
  'auth',
  'get-tenant',
  { read: true },
);

export const listTenants = defineMessage<{ caller: AccountCaller; query: PageQuery }, TenantList>(
  'auth',
  'list-tenants',
  { read: true },
);
