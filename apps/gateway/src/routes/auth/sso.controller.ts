import { Body, Controller, Header, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  ApiError,
  getSsoAddress,
  getSsoStatus,
  LoginResult,
  openSsoSession,
  type Origin,
  SsoSessionInput,
  SsoStatus,
  type SsoStep,
  startSso,
  verifySso,
} from '#contracts';
import { Bus } from '#platform';
import { open } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { From } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { addressBucket } from '../../quotas/address.js';
import { Throttles } from '../../quotas/throttles.js';
import { GuessThrottle } from './guess-throttle.js';

/** Lax, because the provider's redirect comes from another site. */
const COOKIE_TERMS = 'Path=/api/auth/sso; Max-Age=900; HttpOnly; SameSite=Lax';

function secretIn({ headers }: FastifyRequest): string {
  const secret = /(?:^|; *)bartizan_sso=(\w{43})(?:;|$)/.exec(headers.cookie ?? '')?.[1];
  if (secret) return secret;
  throw new ApiError('INVALID_CREDENTIALS', 'No sign-in was started in this browser. Start again.');
}

/** Redirects to the next step. A browser is shown a refusal in the console, and a program gets JSON. */
async function follow(reply: FastifyReply, step: () => Promise<SsoStep>): Promise<void> {
  try {
    const { location, secret, secure } = await step();
    const cookie = `bartizan_sso=${secret}; ${COOKIE_TERMS}${secure ? '; Secure' : ''}`;
    void reply.headers({ location, 'set-cookie': cookie });
  } catch (error) {
    if (!(error instanceof ApiError) || !reply.request.headers.accept?.includes('text/html'))
      throw error;
    void reply.header('location', `/sso?refused=${error.code}`);
  }
}

@Controller()
export class SsoController {
  constructor(
    private readonly bus: Bus,
    private readonly throttles: Throttles,
    private readonly guesses: GuessThrottle,
  ) {}

  @Route('GET /api/auth/sso', {
    summary: 'Whether single sign-on is set up, and required',
    access: open,
    reply: SsoStatus,
  })
  status(): Promise<SsoStatus> {
    return this.bus.send(getSsoStatus, null);
  }

  @Route('GET /api/auth/sso/start', {
    summary: 'Send a browser to the provider',
    access: open,
    status: 302,
    refuses: ['NOT_FOUND'],
  })
  @Header('cache-control', 'no-store')
  start(@Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    return follow(reply, () => this.bus.send(startSso, null));
  }

  @Route('GET /api/auth/sso/callback', {
    summary: "Check the provider's answer, and send the browser to the console",
    access: open,
    status: 302,
    refuses: ['INVALID_CREDENTIALS', 'FORBIDDEN', 'NOT_FOUND', 'RATE_LIMITED'],
  })
  @Header('cache-control', 'no-store')
  callback(@Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    const { request } = reply;
    return follow(reply, async () => {
      const secret = secretIn(request);
      await this.throttles.signOn(request.ip);
      return this.bus.send(verifySso, { secret, query: request.url.replace(/^[^?]*/, '') });
    });
  }

  @Route('POST /api/auth/sso/session', {
    summary: 'Exchange the cookie of a checked sign-on for a token',
    access: open,
    audit: auditedByAuth('session.started'),
    reply: LoginResult,
    refuses: [
      'INVALID_CREDENTIALS',
      'PASSWORD_REQUIRED',
      'TOTP_REQUIRED',
      'FORBIDDEN',
      'CONFLICT',
      'RATE_LIMITED',
    ],
  })
  @Header('cache-control', 'no-store')
  async session(
    @From() origin: Origin,
    @Body() input: SsoSessionInput,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<LoginResult> {
    const secret = secretIn(reply.request);
    const openSession = (): Promise<LoginResult> =>
      this.bus.send(openSsoSession, { ...origin, secret, input });
    if (!input.password) return openSession();
    const user = await this.bus.send(getSsoAddress, { secret });
    const address = addressBucket(origin.address);
    return this.guesses.run(
      { user, address, source: 'sso', hasSignedInBefore: false },
      openSession,
    );
  }
}
