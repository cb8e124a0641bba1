import { createHmac, type KeyObject, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { LoginResult } from '#contracts';
import { acceptedKeys, Settings } from '#platform';

const NAME = 'bartizan_device';
const SENT = new RegExp(`(?:^|; *)${NAME}=(\\w{1,50})\\.([\\w-]{43})(?:;|$)`);
const TERMS = `Path=/api/auth; Max-Age=${365 * 86_400}; HttpOnly; SameSite=Strict`;

function signature(key: KeyObject, email: string, accountId: string): string {
  return createHmac('sha256', key)
    .update(`${accountId} ${email.toLowerCase()}`)
    .digest('base64url');
}

/**
 * Shows that a client has signed in as this user before, as OWASP's device cookies do. It lets
 * nobody in. It only keeps a stranger's guesses from slowing that client down.
 */
@Injectable()
export class DeviceCookie {
  private readonly keys: KeyObject[];

  constructor(settings: Settings) {
    this.keys = acceptedKeys(settings, 'device cookies');
  }

  give(reply: FastifyReply, { email, account_id }: LoginResult['user']): void {
    const value = `${account_id}.${signature(this.keys[0] as KeyObject, email, account_id)}`;
    const secure = reply.request.protocol === 'https' ? '; Secure' : '';
    void reply.header('set-cookie', `${NAME}=${value}; ${TERMS}${secure}`);
  }

  /** The account to which this client has signed in with the address. */
  accountIn({ headers }: FastifyRequest, email: string): string | null {
    const [, accountId, sent] = SENT.exec(headers.cookie ?? '') ?? [];
    if (!accountId || !sent) return null;
    const isSigned = (key: KeyObject): boolean =>
      timingSafeEqual(Buffer.from(sent), Buffer.from(signature(key, email, accountId)));
    return this.keys.some(isSigned) ? accountId : null;
  }
}
