import { Body, Controller, Param } from '@nestjs/common';
import {
  type AccountCaller,
  changeMember,
  Done,
  getOwnAccount,
  listMembers,
  Member,
  MemberInput,
  MemberList,
  OwnAccount,
  pauseWebhooksOf,
  RemovedMember,
  removeMember,
  resetTotp,
  type SignedIn,
} from '#contracts';
import { Bus } from '#platform';
import { personal, session, sessionOf } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { Actor, CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class MembersController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/account', {
    summary: 'Who you are, and the account or tenant that you act in',
    access: personal,
    reply: OwnAccount,
  })
  account(@CurrentCaller() caller: AccountCaller): Promise<OwnAccount> {
    return this.bus.send(getOwnAccount, { caller });
  }

  @Route('GET /api/account/members', {
    summary: "List the account's members",
    access: session,
    reply: MemberList,
  })
  list(@CurrentCaller() caller: AccountCaller): Promise<MemberList> {
    return this.bus.send(listMembers, { caller });
  }

  @Route('PATCH /api/account/members/:id', {
    summary: "Change a member's role, which their keys follow",
    access: sessionOf({ tier: 'PRO', owners: true }),
    audit: auditedByAuth('member.changed'),
    reply: Member,
    refuses: ['CONFLICT'],
  })
  change(
    @Actor() actor: SignedIn,
    @Param('id') id: string,
    @Body() input: MemberInput,
  ): Promise<Member> {
    return this.bus.send(changeMember, { ...actor, id, input });
  }

  // In every tier: after a downgrade, an owner must still be able to shut out another owner.
  @Route('DELETE /api/account/members/:id', {
    summary: 'Remove a member with their sessions and keys, and pause their webhooks',
    access: sessionOf({ owners: true }),
    audit: auditedByAuth('member.removed'),
    reply: RemovedMember,
    refuses: ['CONFLICT'],
  })
  async remove(@Actor() actor: SignedIn, @Param('id') id: string): Promise<RemovedMember> {
    const removed = await this.bus.send(removeMember, { ...actor, id });
    // If this fails, each of those webhooks is still paused before its next delivery.
    const paused = await this.bus.send(pauseWebhooksOf, { userId: removed.id }).catch(() => null);
    return { ...removed, paused_webhooks: paused };
  }

  @Route('POST /api/account/members/:id/reset-totp', {
    summary: "Remove a member's second factor, and end their sessions",
    access: sessionOf({ owners: true }),
    audit: auditedByAuth('totp.reset'),
    reply: Done,
    refuses: ['CONFLICT'],
  })
  resetTotp(@Actor() actor: SignedIn, @Param('id') id: string): Promise<Done> {
    return this.bus.send(resetTotp, { ...actor, id });
  }
}
