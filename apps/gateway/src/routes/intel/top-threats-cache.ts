import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Caller, threatsChanged, topThreats, triagingAccount, visibilityOf } from '#contracts';
import { Bus } from '#platform';

/** The most requested reply, kept as bytes for a second. Callers who see the same share it. */
@Injectable()
export class TopThreatsCache {
  private readonly replies = new LRUCache<string, Promise<Buffer>>({ max: 500, ttl: 1000 });

  constructor(private readonly bus: Bus) {
    bus.on(threatsChanged, () => this.replies.clear());
  }

  replyFor(caller: Caller): Promise<Buffer> {
    // Triage makes the list an account's own.
    const audience = triagingAccount(caller) ?? visibilityOf(caller);
    let reply = this.replies.get(audience);
    if (!reply) {
      reply = this.bus.relay(topThreats, { caller });
      this.replies.set(audience, reply);
      reply.catch(() => this.replies.delete(audience));
    }
    return reply;
  }
}
