import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  changeTenant,
  ChangeTenantInput,
  createTenant,
  CreateTenantInput,
  getTenant,
  listTenants,
  PageQuery,
  type SignedIn,
  Tenant,
  TenantList,
} from '#contracts';
import { Bus } from '#platform';
import { sessionOf } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { Actor, CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

const read = sessionOf({ tier: 'ENTERPRISE' });
const write = sessionOf({ tier: 'ENTERPRISE', owners: true });

@Controller()
export class TenantsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/account/tenants', {
    summary: 'Create a tenant, with keys, members and data of its own',
    access: write,
    audit: auditedByAuth('tenant.created'),
    status: 201,
    reply: Tenant,
    refuses: ['CONFLICT'],
  })
  create(@Actor() actor: SignedIn, @Body() input: CreateTenantInput): Promise<Tenant> {
    return this.bus.send(createTenant, { ...actor, input });
  }

  @Route('GET /api/account/tenants', {
    summary: 'List your tenants, by name',
    access: read,
    reply: TenantList,
  })
  list(@CurrentCaller() caller: AccountCaller, @Query() query: PageQuery): Promise<TenantList> {
    return this.bus.send(listTenants, { caller, query });
  }

  @Route('GET /api/account/tenants/:id', { summary: 'Read a tenant', access: read, reply: Tenant })
  get(@CurrentCaller() caller: AccountCaller, @Param('id') id: string): Promise<Tenant> {
    return this.bus.send(getTenant, { caller, id });
  }

  @Route('PATCH /api/account/tenants/:id', {
    summary: 'Rename, suspend or resume a tenant',
    access: write,
    audit: auditedByAuth('tenant.renamed'),
    reply: Tenant,
    refuses: ['CONFLICT'],
  })
  change(
    @Actor() actor: SignedIn,
    @Param('id') id: string,
    @Body() input: ChangeTenantInput,
  ): Promise<Tenant> {
    return this.bus.send(changeTenant, { ...actor, id, input });
  }
}
