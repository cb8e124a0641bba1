import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { callersChanged, identify, type Identity, KEY_PREFIX } from '#contracts';
import { Bus } from '#platform';
import { Tokens } from './tokens.js';

/** A revocation must hold within a second even if its broadcast is lost. */
const LIFETIME_MS = 750;

/** Looks up keys and tokens at the auth service, and remembers the answers briefly. */
@Injectable()
export class Identities {
  // Holding the promise makes parallel requests share one lookup, and starts the clock before it.
  private readonly cache = new LRUCache<string, Promise<Identity | null>>({
    max: 10_000,
    ttl: LIFETIME_MS,
  });

  /** Kept for longer, as it only says whose queue a request waits in while it is being checked. */
  private readonly payers = new LRUCache<string, string>({ max: 50_000 });

  constructor(
    private readonly bus: Bus,
    private readonly tokens: Tokens,
  ) {
    bus.on(callersChanged, () => this.cache.clear());
  }

  /** The account that paid for this credential when it last worked. */
  lastPayerOf(secret: string): string | undefined {
    return this.payers.get(secret);
  }

  /** With `fresh`, the answer is from after this call began. */
  async of(
    request: IncomingMessage,
    secret: string,
    tenantId?: string,
    fresh = false,
  ): Promise<Identity | null> {
    // A tenant's id has no space, so no secret can be made to read as another entry's name.
    const name = `${tenantId ?? ''} ${secret}`;
    let lookup = fresh ? undefined : this.cache.get(name);
    if (!lookup) {
      lookup = this.lookUp(request, secret, tenantId);
      this.cache.set(name, lookup);
      lookup.catch(() => this.cache.delete(name));
    }
    const identity = await lookup;
    if (identity) this.payers.set(secret, identity.caller.payerId);
    else this.payers.delete(secret);
    return (identity?.expiresAt ?? Infinity) > Date.now() ? identity : null;
  }

  private async lookUp(
    request: IncomingMessage,
    secret: string,
    tenantId?: string,
  ): Promise<Identity | null> {
    if (secret.startsWith(KEY_PREFIX)) {
      return this.bus.send(identify, { type: 'key', key: secret, tenantId });
    }
    const claims = await this.tokens.verify(request);
    return claims && this.bus.send(identify, { type: 'session', sessionId: claims.sid, tenantId });
  }
}
