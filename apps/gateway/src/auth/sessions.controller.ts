import { Body, Controller, Header } from '@nestjs/common';
import {
  acceptInvitation,
  AcceptInvitationInput,
  ApiError,
  changePassword,
  ChangePasswordInput,
  Done,
  login,
  LoginInput,
  LoginResult,
  logout,
  type Origin,
  register,
  RegisterInput,
  type SignedIn,
} from '#contracts';
import { Bus, Settings } from '#platform';
import { open, personal } from '../access/access.js';
import { Actor, From } from '../http/request.js';
import { Route } from '../http/route.js';
import { Throttles } from '../quotas/throttles.js';

@Controller()
export class SessionsController {
  constructor(
    private readonly bus: Bus,
    private readonly throttles: Throttles,
    private readonly settings: Settings,
  ) {}

  @Route('POST /api/auth/register', {
    summary: 'Create a FREE account and sign in',
    access: open,
    status: 201,
    reply: LoginResult,
    refuses: ['FORBIDDEN', 'CONFLICT', 'RATE_LIMITED'],
  })
  @Header('cache-control', 'no-store')
  async register(@From() origin: Origin, @Body() input: RegisterInput): Promise<LoginResult> {
    if (!this.settings.values.BARTIZAN_REGISTRATION) {
      throw new ApiError('FORBIDDEN', 'Registration is off. Ask the operator for an account.');
    }
    await this.throttles.registration(origin.address);
    return this.bus.send(register, { ...origin, input });
  }

  @Route('POST /api/auth/accept-invitation', {
    summary: 'Join an account with the token of an invitation, and sign in',
    access: open,
    status: 201,
    reply: LoginResult,
    refuses: ['INVALID_CREDENTIALS', 'TIER_REQUIRED', 'FORBIDDEN', 'CONFLICT', 'RATE_LIMITED'],
  })
  @Header('cache-control', 'no-store')
  async accept(@From() origin: Origin, @Body() input: AcceptInvitationInput): Promise<LoginResult> {
    await this.throttles.registration(origin.address);
    return this.bus.send(acceptInvitation, { ...origin, input });
  }

  @Route('POST /api/auth/login', {
    summary: 'Sign in for a token',
    access: open,
    reply: LoginResult,
    refuses: ['INVALID_CREDENTIALS', 'FORBIDDEN', 'RATE_LIMITED'],
  })
  @Header('cache-control', 'no-store')
  login(@From() origin: Origin, @Body() input: LoginInput): Promise<LoginResult> {
    return this.throttles.passwordAttempt(origin.address, input.email, () =>
      this.bus.send(login, { ...origin, input }),
    );
  }

  @Route('POST /api/auth/logout', { summary: 'End this session', access: personal, reply: Done })
  logout(@Actor() actor: SignedIn): Promise<Done> {
    return this.bus.send(logout, actor);
  }

  @Route('POST /api/auth/password', {
    summary: 'Change your password, and end all of your sessions',
    access: personal,
    reply: Done,
    refuses: ['INVALID_CREDENTIALS'],
  })
  changePassword(@Actor() actor: SignedIn, @Body() input: ChangePasswordInput): Promise<Done> {
    return this.throttles.passwordAttempt(actor.address, actor.caller.userId, () =>
      this.bus.send(changePassword, { ...actor, input }),
    );
  }
}
