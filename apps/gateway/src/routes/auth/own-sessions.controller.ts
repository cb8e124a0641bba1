import { Controller, Param } from '@nestjs/common';
import {
  EndedSessions,
  endSessions,
  listSessions,
  LoginResult,
  renewSession,
  SessionList,
  type SignedIn,
} from '#contracts';
import { Bus } from '#platform';
import { personal } from '../../access/access.js';
import { auditedByAuth, notAudited } from '../../audit/declaration.js';
import { Actor } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class OwnSessionsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/auth/sessions', {
    summary: 'Your sessions, newest first',
    access: personal,
    reply: SessionList,
  })
  list(@Actor() actor: SignedIn): Promise<SessionList> {
    return this.bus.send(listSessions, actor);
  }

  @Route('POST /api/auth/refresh', {
    summary: 'A new token for this session',
    access: personal,
    audit: notAudited('It extends a session whose start is logged, up to a fixed length.'),
    reply: LoginResult,
  })
  renew(@Actor() actor: SignedIn): Promise<LoginResult> {
    return this.bus.send(renewSession, actor);
  }

  @Route('DELETE /api/auth/sessions', {
    summary: 'End all of your sessions but this one',
    access: personal,
    audit: auditedByAuth('session.ended'),
    reply: EndedSessions,
  })
  endOthers(@Actor() actor: SignedIn): Promise<EndedSessions> {
    return this.bus.send(endSessions, actor);
  }

  @Route('DELETE /api/auth/sessions/:id', {
    summary: 'End one of your sessions',
    access: personal,
    audit: auditedByAuth('session.ended'),
    reply: EndedSessions,
  })
  end(@Actor() actor: SignedIn, @Param('id') id: string): Promise<EndedSessions> {
    return this.bus.send(endSessions, { ...actor, id });
  }
}
