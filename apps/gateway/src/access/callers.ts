import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import {
  ApiError,
  type Caller,
  KEY_PREFIX,
  notFound,
  type SavedWindow,
  TENANT_HEADER,
} from '#contracts';
import { ADMIN, ANONYMOUS, Settings } from '#platform';
import { GatewayOptions } from '../config/gateway-options.js';
import { addressBucket } from '../quotas/address.js';
import { type Access, open } from './access.js';
import { Identities } from './identities.js';
import { basicPassword } from './tokens.js';

export interface Recognised {
  caller: Caller;
  windows: SavedWindow[];
}

interface SentCredential {
  kind: Caller['kind'];
  secret?: string;
}

const NO_CREDENTIAL: SentCredential = { kind: 'anonymous' };
const MAX_CREDENTIAL_LENGTH = 1024;

function badCredentials(): ApiError {
  return new ApiError('AUTH_REQUIRED', 'The key or token is not valid, has expired or is revoked.');
}

/** Ignoring X-Tenant-Id would present public data, or every account's, as that tenant's. */
function withoutAccount(kind: 'admin' | 'anonymous', tenantId: string | undefined): Recognised {
  if (!tenantId) return { caller: { kind }, windows: [] };
  const code = kind === 'admin' ? 'FORBIDDEN' : 'AUTH_REQUIRED';
  throw new ApiError(code, "X-Tenant-Id needs a key or token of the tenant's parent account.");
}

/** Identifies the caller from the headers. Bad credentials give 401, never anonymous access. */
@Injectable()
export class Callers {
  private readonly adminKeys: Buffer[];

  constructor(
    settings: Settings,
    options: GatewayOptions,
    private readonly identities: Identities,
  ) {
    const keys = [settings.values.BARTIZAN_ADMIN_KEY, options.importToken];
    this.adminKeys = keys.flatMap((key) => (key ? Buffer.from(key) : []));
  }

  async recognise(
    { headers, raw }: FastifyRequest,
    access: Access,
    { fresh = false } = {},
  ): Promise<Recognised> {
    const tenantId = headers[TENANT_HEADER]?.toString() || undefined;
    const sent = this.credentialIn(headers, access);
    if (sent.kind !== 'account') return withoutAccount(sent.kind, tenantId);
    if (!sent.secret || sent.secret.length > MAX_CREDENTIAL_LENGTH) throw badCredentials();
    if (tenantId && !/^\w{1,50}$/.test(tenantId)) throw notFound('tenant');
    const identity = await this.identities.of(raw, sent.secret, tenantId, fresh);
    if (!identity) throw badCredentials();
    return identity;
  }

  /**
   * The key by which a request is queued fairly, found without a look-up. Tenants use their
   * parent's. Unverified credentials are keyed by address, so that wrong ones delay no account.
   */
  keyOf({ headers, ip }: FastifyRequest, access: Access = open): string {
    const sent = access.kind === 'open' ? NO_CREDENTIAL : this.credentialIn(headers, access);
    if (sent.kind === 'admin') return ADMIN;
    if (sent.kind !== 'account') return `${ANONYMOUS} ${addressBucket(ip)}`;
    return this.identities.lastPayerOf(sent.secret ?? '') ?? `unverified ${addressBucket(ip)}`;
  }

  private credentialIn(headers: IncomingHttpHeaders, access: Access): SentCredential {
    const { authorization } = headers;
    const apiKey = headers['x-api-key']?.toString();
    // A client may send both. The key counts, except where only a token will do.
    if (apiKey !== undefined && !(access.kind === 'session' && authorization)) {
      if (this.isAdminKey(apiKey)) return { kind: 'admin' };
      return { kind: 'account', secret: apiKey.startsWith(KEY_PREFIX) ? apiKey : undefined };
    }
    if (authorization === undefined) return NO_CREDENTIAL;
    const basic = access.kind === 'metered' && access.basic && basicPassword(authorization);
    return { kind: 'account', secret: basic || /^Bearer +(\S+)$/i.exec(authorization)?.[1] };
  }

  private isAdminKey(key: string): boolean {
    const sent = Buffer.from(key);
    return this.adminKeys.some((own) => own.length === sent.length && timingSafeEqual(own, sent));
  }
}
