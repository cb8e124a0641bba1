import { Body, Controller } from '@nestjs/common';
import {
  confirmTotp,
  disableTotp,
  Done,
  type ErrorCode,
  getTotp,
  RecoveryCodes,
  renewRecoveryCodes,
  setUpTotp,
  type SignedIn,
  TotpCodeInput,
  TotpProofInput,
  TotpSetup,
  TotpSetupInput,
  TotpStatus,
} from '#contracts';
import { Bus } from '#platform';
import { personal } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { Actor } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { GuessThrottle } from './guess-throttle.js';

const refuses: ErrorCode[] = ['INVALID_CREDENTIALS', 'CONFLICT'];

@Controller()
export class TotpController {
  constructor(
    private readonly bus: Bus,
    private readonly guesses: GuessThrottle,
  ) {}

  @Route('GET /api/auth/totp', {
    summary: 'Whether you have a second factor, and need one',
    access: personal,
    reply: TotpStatus,
  })
  status(@Actor() actor: SignedIn): Promise<TotpStatus> {
    return this.bus.send(getTotp, actor);
  }

  @Route('POST /api/auth/totp/setup', {
    summary: 'Get a secret for an authenticator app. It counts once it is confirmed',
    access: personal,
    audit: auditedByAuth('totp.started'),
    reply: TotpSetup,
    refuses,
  })
  setUp(@Actor() actor: SignedIn, @Body() input: TotpSetupInput): Promise<TotpSetup> {
    return this.guesses.inSession(actor, () => this.bus.send(setUpTotp, { ...actor, input }));
  }

  @Route('POST /api/auth/totp/confirm', {
    summary: 'Switch the second factor on, end your other sessions and get recovery codes',
    access: personal,
    audit: auditedByAuth('totp.enabled'),
    reply: RecoveryCodes,
    refuses,
  })
  confirm(@Actor() actor: SignedIn, @Body() input: TotpCodeInput): Promise<RecoveryCodes> {
    return this.bus.send(confirmTotp, { ...actor, input });
  }

  @Route('POST /api/auth/totp/recovery-codes', {
    summary: 'Replace your recovery codes',
    access: personal,
    audit: auditedByAuth('totp.renewed'),
    reply: RecoveryCodes,
    refuses,
  })
  renewCodes(@Actor() actor: SignedIn, @Body() input: TotpProofInput): Promise<RecoveryCodes> {
    return this.guesses.inSession(actor, () =>
      this.bus.send(renewRecoveryCodes, { ...actor, input }),
    );
  }

  @Route('POST /api/auth/totp/disable', {
    summary: 'Remove your second factor',
    access: personal,
    audit: auditedByAuth('totp.disabled'),
    reply: Done,
    refuses,
  })
  disable(@Actor() actor: SignedIn, @Body() input: TotpProofInput): Promise<Done> {
    return this.guesses.inSession(actor, () => this.bus.send(disableTotp, { ...actor, input }));
  }
}
