import type { Readable } from 'node:stream';
import { Body, Controller, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  accountWithTenants,
  deleteAccount,
  DeleteAccountInput,
  DeletedAccount,
  deleteOwnAccount,
  type Origin,
  pingOf,
  type SignedIn,
  STORING_SERVICES,
} from '#contracts';
import { Bus } from '#platform';
import { admin, sessionOf } from '../../access/access.js';
import { audited, auditedByAuth } from '../../audit/declaration.js';
import { archiveOf } from '../../http/archive.js';
import { asDownload, streamOf } from '../../http/download.js';
import { Actor, CurrentCaller, From } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { accountFiles } from './account-export.js';
import { GuessThrottle } from './guess-throttle.js';
import { storedAccount } from './snapshots.js';

const ZIP = 'application/zip';
const owners = sessionOf({ owners: true });
const audit = auditedByAuth('account.deleted');

@Controller()
export class DeletionController {
  constructor(
    private readonly bus: Bus,
    private readonly guesses: GuessThrottle,
  ) {}

  @Route('GET /api/account/export', {
    summary: 'All that your account and its tenants have stored, without credentials',
    access: owners,
    audit: audited('account.exported'),
    produces: [ZIP],
  })
  exportOwn(
    @CurrentCaller() caller: AccountCaller,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.archive(reply, caller.accountId, caller);
  }

  @Route('GET /api/admin/accounts/:id/export', {
    summary: 'All that an account and its tenants have stored, without credentials',
    access: admin,
    audit: audited('account.exported', { before: storedAccount }),
    produces: [ZIP],
  })
  export(
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.archive(reply, id);
  }

  @Route('DELETE /api/account', {
    summary: 'Delete your account with its tenants and all their data. Export it first',
    access: owners,
    audit,
    reply: DeletedAccount,
    refuses: ['INVALID_CREDENTIALS'],
  })
  deleteOwn(@Actor() actor: SignedIn, @Body() input: DeleteAccountInput): Promise<DeletedAccount> {
    return this.guesses.inSession(actor, () =>
      this.bus.send(deleteOwnAccount, { ...actor, input }),
    );
  }

  // In every tier: after a downgrade, a customer's data must still be erasable.
  @Route('DELETE /api/account/tenants/:id', {
    summary: 'Delete a tenant with all of its data. Export it first',
    access: owners,
    audit,
    reply: DeletedAccount,
    refuses: ['INVALID_CREDENTIALS'],
  })
  deleteTenant(
    @Actor() actor: SignedIn,
    @Param('id') tenantId: string,
    @Body() input: DeleteAccountInput,
  ): Promise<DeletedAccount> {
    return this.guesses.inSession(actor, () =>
      this.bus.send(deleteOwnAccount, { ...actor, tenantId, input }),
    );
  }

  @Route('DELETE /api/admin/accounts/:id', {
    summary: 'Delete an account or tenant with all of its data. Export it first',
    access: admin,
    audit,
    reply: DeletedAccount,
  })
  delete(@From() origin: Origin, @Param('id') id: string): Promise<DeletedAccount> {
    return this.bus.send(deleteAccount, { ...origin, id });
  }

  private async archive(
    reply: FastifyReply,
    id: string,
    caller?: AccountCaller,
  ): Promise<Readable> {
    const accounts = await this.bus.send(accountWithTenants, { id });
    // Once the archive has begun, a service that is down could only break the connection.
    await Promise.all(STORING_SERVICES.map((service) => this.bus.send(pingOf(service), null)));
    const stream = await streamOf(
      archiveOf(accountFiles(this.bus, accounts, caller), { accounts }),
    );
    asDownload(reply, `${id}.zip`, ZIP);
    return stream;
  }
}
