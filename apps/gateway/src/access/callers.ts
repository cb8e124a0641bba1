import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import {
  ApiError,
  type Caller,
  KEY_PREFIX,
  notFound,
  type SavedWindow,
  TENANT_HEADER,
} from '#contracts';
import { Settings } from '#platform';
import { GatewayOptions } from '../options.js';
import type { Access } from './access.js';
import { Identities } from './identities.js';

export interface Recognised {
  caller: Caller;
  windows: SavedWindow[];
}

const MAX_CREDENTIAL_LENGTH = 1024;

function badCredentials(): ApiError {
  return new ApiError('AUTH_REQUIRED', 'The key or token is not valid, has expired or is revoked.');
}

function basicPassword(authorization: string): string | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(authorization)?.[1] ?? '';
  return /^[^:]*:([!-~]+)$/.exec(Buffer.from(encoded, 'base64').toString())?.[1];
}

/** Ignoring the tenant would pass off public data, or every account's, as that tenant's. */
function withoutAccount(kind: 'admin' | 'anonymous', tenantId: string | undefined): Recognised {
  if (!tenantId) return { caller: { kind }, windows: [] };
  const code = kind === 'admin' ? 'FORBIDDEN' : 'AUTH_REQUIRED';
  throw new ApiError(code, "X-Tenant-Id needs a key or token of the tenant's parent account.");
}

/** Tells from a request's headers who is calling. Bad credentials are never taken for none. */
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

  async recognise(headers: IncomingHttpHeaders, access: Access): Promise<Recognised> {
    const { authorization } = headers;
    const apiKey = headers['x-api-key']?.toString();
    const tenantId = headers[TENANT_HEADER]?.toString() || undefined;
    // A client may send both. The key counts, except where only a token will do.
    const usesKey = apiKey !== undefined && !(access.kind === 'session' && authorization);

    if (usesKey) {
      if (this.isAdminKey(apiKey)) return withoutAccount('admin', tenantId);
      return this.account(apiKey.startsWith(KEY_PREFIX) ? apiKey : undefined, tenantId);
    }
    if (authorization === undefined) return withoutAccount('anonymous', tenantId);
    const basic = access.kind === 'metered' && access.basic && basicPassword(authorization);
    return this.account(basic || /^Bearer +(\S+)$/i.exec(authorization)?.[1], tenantId);
  }

  private async account(secret?: string, tenantId?: string): Promise<Recognised> {
    if (!secret || secret.length > MAX_CREDENTIAL_LENGTH) throw badCredentials();
    if (tenantId && !/^\w{1,50}$/.test(tenantId)) throw notFound('tenant');
    const identity = await this.identities.of(secret, tenantId);
    if (!identity) throw badCredentials();
    return identity;
  }

  private isAdminKey(key: string): boolean {
    const sent = Buffer.from(key);
    return this.adminKeys.some((own) => own.length === sent.length && timingSafeEqual(own, sent));
  }
}
