import { Controller } from '@nestjs/common';
import { EntityManager, type FindOptionsWhere, IsNull, MoreThan, Not } from 'typeorm';
import {
  ApiError,
  callersChanged,
  getSsoAddress,
  getSsoStatus,
  type LoginResult,
  MINUTE_MS,
  openSsoSession,
  type RequestOf,
  type SsoStatus,
  type SsoStep,
  startSso,
  verifySso,
} from '#contracts';
import { Bus, ColumnCipher, Handles, isUniqueViolation, randomBase62, Settings } from '#platform';
import { hashKey } from '../credentials/key-format.js';
import { SessionIssuer } from '../credentials/session-issuer.js';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { aboutUser, audit, byUser } from '../store/audit.js';
import { SsoTicket } from '../store/sso-ticket.entity.js';
import { Admission } from './admission.js';
import { Provider, type Vouched } from './provider.js';
import { Recheck } from './recheck.js';

const TICKETS = { table: 'auth.sso_tickets', column: 'sealed', purpose: 'sso tickets' };

/** Time enough to type a password and a code, where a member has to be linked. */
const TICKET_MS = 5 * MINUTE_MS;

function spent(): ApiError {
  return new ApiError('INVALID_CREDENTIALS', 'This sign-in is used or has expired. Start again.');
}

/** Nothing is stored until the provider has vouched for somebody. */
@Controller()
export class SsoController {
  private readonly cipher: ColumnCipher<Vouched>;

  constructor(
    private readonly db: EntityManager,
    private readonly provider: Provider,
    private readonly admission: Admission,
    private readonly recheck: Recheck,
    private readonly opener: SessionIssuer,
    private readonly signIn: SignInSettings,
    private readonly bus: Bus,
    settings: Settings,
  ) {
    this.cipher = new ColumnCipher(settings, TICKETS);
  }

  @Handles(getSsoStatus)
  status(): SsoStatus {
    const { values } = this.signIn;
    const enabled = values.BARTIZAN_SSO_ISSUER !== undefined;
    return { enabled, required: values.BARTIZAN_SSO_REQUIRED, name: values.BARTIZAN_SSO_NAME };
  }

  @Handles(startSso)
  async start(): Promise<SsoStep> {
    const secret = randomBase62(43);
    return this.step(await this.provider.authorizationUrl(secret), secret);
  }

  @Handles(verifySso)
  async verify({ secret, query }: RequestOf<typeof verifySso>): Promise<SsoStep> {
    const flow = hashKey(secret);
    if (await this.db.existsBy(SsoTicket, { flow })) throw spent();
    const vouched = await this.provider.redeem(secret, query);
    // A new secret, so that whoever knew or planted the first cannot collect the session.
    const next = randomBase62(43);
    const id = hashKey(next);
    const ticket = {
      id,
      flow,
      sealed: this.cipher.encrypt(vouched, id),
      expiresAt: new Date(Date.now() + TICKET_MS),
    };
    await this.db.insert(SsoTicket, ticket).catch((error: unknown) => {
      throw isUniqueViolation(error) ? spent() : error;
    });
    return this.step(this.provider.ownUrl('/sso'), next);
  }

  @Handles(getSsoAddress)
  async address({ secret }: { secret: string }): Promise<string> {
    return (await this.ticketOf(secret)).person.email;
  }

  @Handles(openSsoSession)
  async open(request: RequestOf<typeof openSsoSession>): Promise<LoginResult> {
    const { unused, person, tokens } = await this.ticketOf(request.secret);
    try {
      return await this.admission.admit(request, person, async (db, user) => {
        if (!(await db.update(SsoTicket, unused, { sealed: null })).affected) throw spent();
        const summary = `${user.email} signed in through the provider.`;
        await audit(db, byUser(request, user), {
          ...aboutUser(user),
          action: 'session.started',
          summary,
        });
        return this.opener.open(db, user, request, this.recheck.seal(tokens, user));
      });
    } finally {
      this.bus.broadcast(callersChanged);
    }
  }

  private async ticketOf(
    secret: string,
  ): Promise<Vouched & { unused: FindOptionsWhere<SsoTicket> }> {
    const id = hashKey(secret);
    const unused = { id, sealed: Not(IsNull()), expiresAt: MoreThan(new Date()) };
    const ticket = await this.db.findOneBy(SsoTicket, unused);
    if (!ticket?.sealed) throw spent();
    return { ...this.cipher.open(ticket.sealed, id), unused };
  }

  private step(location: URL, secret: string): SsoStep {
    const secure = this.provider.ownUrl('/').protocol === 'https:';
    return { location: location.href, secret, secure };
  }
}
