import { Body, Controller, Param } from '@nestjs/common';
import {
  type AccountCaller,
  CreatedInvitation,
  Invitation,
  InvitationInput,
  InvitationList,
  invite,
  listInvitations,
  type SignedIn,
  withdrawInvitation,
} from '#contracts';
import { Bus } from '#platform';
import { sessionOf } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { Actor, CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

const access = sessionOf({ tier: 'PRO', owners: true });

@Controller()
export class InvitationsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/account/invitations', {
    summary: 'Invite a member. The token works once, for seven days',
    access,
    audit: auditedByAuth('member.invited'),
    status: 201,
    reply: CreatedInvitation,
    refuses: ['CONFLICT'],
  })
  create(@Actor() actor: SignedIn, @Body() input: InvitationInput): Promise<CreatedInvitation> {
    return this.bus.send(invite, { ...actor, input });
  }

  @Route('GET /api/account/invitations', {
    summary: 'List the invitations that can still be accepted',
    access,
    reply: InvitationList,
  })
  list(@CurrentCaller() caller: AccountCaller): Promise<InvitationList> {
    return this.bus.send(listInvitations, { caller });
  }

  @Route('DELETE /api/account/invitations/:id', {
    summary: 'Withdraw an invitation',
    access,
    audit: auditedByAuth('member.uninvited'),
    reply: Invitation,
  })
  withdraw(@Actor() actor: SignedIn, @Param('id') id: string): Promise<Invitation> {
    return this.bus.send(withdrawInvitation, { ...actor, id });
  }
}
