import { Body, Controller, Header, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  acceptInvitation,
  AcceptInvitationInput,
  ApiError,
  changePassword,
  ChangePasswordInput,
  Done,
  InvitationPreview,
  InvitationTokenInput,
  isSharedAddress,
  login,
  LoginInput,
  LoginResult,
  logout,
  type Origin,
  previewInvitation,
  register,
  RegisterInput,
  type SignedIn,
} from '#contracts';
import { Bus, Settings } from '#platform';
import { open, personal } from '../../access/access.js';
import { auditedByAuth, STORES_NOTHING } from '../../audit/declaration.js';
import { isFromForeignPage } from '../../http/browser-policy.js';
import { Actor, From } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { addressBucket } from '../../quotas/address.js';
import { Throttles } from '../../quotas/throttles.js';
import { DeviceCookie } from './device-cookie.js';
import { type Attempt, GuessThrottle } from './guess-throttle.js';

@Controller()
export class SessionsController {
  constructor(
    private readonly bus: Bus,
    private readonly throttles: Throttles,
    private readonly guesses: GuessThrottle,
    private readonly devices: DeviceCookie,
    private readonly settings: Settings,
  ) {}

  @Route('POST /api/auth/register', {
    summary: 'Create a FREE account and sign in',
    access: open,
    audit: auditedByAuth('account.created'),
    status: 201,
    reply: LoginResult,
    refuses: ['FORBIDDEN', 'CONFLICT', 'RATE_LIMITED'],
  })
  @Header('cache-control', 'no-store')
  async register(
    @From() origin: Origin,
    @Body() input: RegisterInput,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<LoginResult> {
    if (!this.settings.values.BARTIZAN_REGISTRATION) {
      throw new ApiError('FORBIDDEN', 'Registration is off. Ask the operator for an account.');
    }
    if (isFromForeignPage(reply.request, this.settings)) {
      throw new ApiError(
        'FORBIDDEN',
        'A page of another site cannot register, unless BARTIZAN_CORS_ORIGINS lists it.',
      );
    }
    await this.throttles.registration(origin.address);
    return this.withCookie(reply, await this.bus.send(register, { ...origin, input }));
  }

  @Route('POST /api/auth/preview-invitation', {
    summary: 'The team, address and role that an invitation is for',
    access: open,
    audit: STORES_NOTHING,
    reply: InvitationPreview,
    refuses: ['INVALID_CREDENTIALS'],
  })
  @Header('cache-control', 'no-store')
  preview(@Body() input: InvitationTokenInput): Promise<InvitationPreview> {
    return this.bus.send(previewInvitation, input);
  }

  @Route('POST /api/auth/accept-invitation', {
    summary: 'Join an account with the token of an invitation, and sign in',
    access: open,
    audit: auditedByAuth('member.joined'),
    status: 201,
    reply: LoginResult,
    refuses: ['INVALID_CREDENTIALS', 'TIER_REQUIRED', 'FORBIDDEN', 'CONFLICT'],
  })
  @Header('cache-control', 'no-store')
  async accept(
    @From() origin: Origin,
    @Body() input: AcceptInvitationInput,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<LoginResult> {
    // No throttle: tokens cannot be guessed, and behind a proxy one client could block everybody.
    return this.withCookie(reply, await this.bus.send(acceptInvitation, { ...origin, input }));
  }

  @Route('POST /api/auth/login', {
    summary: 'Sign in for a token',
    access: open,
    audit: auditedByAuth('session.started'),
    reply: LoginResult,
    refuses: ['INVALID_CREDENTIALS', 'TOTP_REQUIRED', 'FORBIDDEN', 'RATE_LIMITED'],
  })
  @Header('cache-control', 'no-store')
  async login(
    @From() origin: Origin,
    @Body() input: LoginInput,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<LoginResult> {
    const isShared = (): Promise<boolean> => this.bus.send(isSharedAddress, { email: input.email });
    const attempt = { ...this.attemptOf(reply.request, input.email), isShared };
    const result = await this.guesses.run(attempt, () =>
      this.bus.send(login, { ...origin, input }),
    );
    return this.withCookie(reply, result);
  }

  @Route('POST /api/auth/logout', {
    summary: 'End this session',
    access: personal,
    audit: auditedByAuth('session.ended'),
    reply: Done,
  })
  logout(@Actor() actor: SignedIn): Promise<Done> {
    return this.bus.send(logout, actor);
  }

  @Route('POST /api/auth/password', {
    summary: 'Change your password, and end all of your sessions',
    access: personal,
    audit: auditedByAuth('password.changed'),
    reply: Done,
    refuses: ['INVALID_CREDENTIALS'],
  })
  changePassword(@Actor() actor: SignedIn, @Body() input: ChangePasswordInput): Promise<Done> {
    return this.guesses.inSession(actor, () => this.bus.send(changePassword, { ...actor, input }));
  }

  private attemptOf(request: FastifyRequest, email: string): Attempt {
    const address = addressBucket(request.ip);
    const accountId = this.devices.accountIn(request, email);
    // Behind a NAT or an unlisted proxy, only these headers tell clients apart. Forging them gives
    // no more guesses than a new address would, and the limit of the real address still holds.
    const forwardedFor = request.headers['x-forwarded-for']?.toString().split(',').at(-1)?.trim();
    const isDirect = request.ip === request.socket.remoteAddress;
    const behindProxy = isDirect && forwardedFor ? addressBucket(forwardedFor) : '';
    const client = [address, behindProxy, request.headers['user-agent']].join(' ');
    return {
      user: email,
      address,
      source: accountId ? `device ${accountId}` : client,
      hasSignedInBefore: accountId !== null,
    };
  }

  private withCookie(reply: FastifyReply, result: LoginResult): LoginResult {
    this.devices.give(reply, result.user);
    return result;
  }
}
