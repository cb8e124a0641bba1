import { createHmac, type KeyObject, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { acceptedKeys, Settings } from '#platform';

const NAME = 'bartizan_device';
const SENT = new RegExp(`(?:^|; *)${NAME}=([\\w-]{43})(?:;|$)`);
const TERMS = `Path=/api/auth; Max-Age=${365 * 86_400}; HttpOnly; SameSite=Strict`;

function signature(key: KeyObject, email: string): string {
  return createHmac('sha256', key).update(email.toLowerCase()).digest('base64url');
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

  give(reply: FastifyReply, email: string): void {
    const value = signature(this.keys[0] as KeyObject, email);
    const secure = reply.request.protocol === 'https' ? '; Secure' : '';
    void reply.header('set-cookie', `${NAME}=${value}; ${TERMS}${secure}`);
  }

  isIn({ headers }: FastifyRequest, email: string): boolean {
    const sent = SENT.exec(headers.cookie ?? '')?.[1];
    if (!sent) return false;
    return this.keys.some((key) =>
      timingSafeEqual(Buffer.from(sent), Buffer.from(signature(key, email))),
    );
  }
}
