import { Body, Controller } from '@nestjs/common';
import {
  AccountNameInput,
  changePolicy,
  Done,
  AccountPolicy,
  PolicyInput,
  renameAccount,
  type SignedIn,
} from '#contracts';
import { Bus } from '#platform';
import { sessionOf } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { Actor } from '../../http/request.js';
import { Route } from '../../http/route.js';

const access = sessionOf({ owners: true });

@Controller()
export class OwnAccountController {
  constructor(private readonly bus: Bus) {}

  @Route('PATCH /api/account', {
    summary: 'Name your team, as invitations show it',
    access,
    audit: auditedByAuth('account.renamed'),
    reply: Done,
    refuses: ['CONFLICT'],
  })
  rename(@Actor() actor: SignedIn, @Body() input: AccountNameInput): Promise<Done> {
    return this.bus.send(renameAccount, { ...actor, input });
  }

  @Route('PATCH /api/account/policy', {
    summary: 'Require a second factor, or set the terms for accepting a risk',
    access,
    audit: auditedByAuth('policy.changed'),
    reply: AccountPolicy,
    refuses: ['CONFLICT'],
  })
  changePolicy(@Actor() actor: SignedIn, @Body() input: PolicyInput): Promise<AccountPolicy> {
    return this.bus.send(changePolicy, { ...actor, input });
  }
}
