import { setTimeout as sleep } from 'node:timers/promises';
import type { ErrorBody } from '#contracts';
import { UserError } from './exit.js';

/** Reads go on for this long while the server restarts, so that a deploy does not fail a build. */
const RETRY_FOR_MS = 60_000;

class ServerUnavailable extends UserError {}

/** The routes of a server under one path, such as `/api/ai-security/redteam/`. */
export class ServerApi {
  constructor(
    private readonly url: string,
    private readonly prefix: string,
    private readonly key: string,
  ) {}

  send<Reply>(method: 'POST' | 'PATCH', path: string, body: object): Promise<Reply> {
    return this.request(path, { method, body: JSON.stringify(body) });
  }

  async get<Reply>(path: string, retryForMs = RETRY_FOR_MS): Promise<Reply> {
    const deadline = Date.now() + retryForMs;
    for (;;) {
      try {
        return await this.request(path, {});
      } catch (error) {
        if (!(error instanceof ServerUnavailable) || Date.now() >= deadline) throw error;
        await sleep(2000);
      }
    }
  }

  private async request<Reply>(path: string, init: RequestInit): Promise<Reply> {
    const response = await fetch(this.url.replace(/\/$/, '') + this.prefix + path, {
      ...init,
      headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
      signal: AbortSignal.timeout(60_000),
    }).catch(() => {
      throw new ServerUnavailable(
        `Cannot reach Bartizan at ${this.url}. Is it running, and is --url right?`,
      );
    });
    const body: unknown = await response.json().catch(() => null);
    if (response.ok && body) return body as Reply;
    const message =
      (body as ErrorBody | null)?.message ?? `${this.url} answered ${response.status}.`;
    throw response.status >= 500 ? new ServerUnavailable(message) : new UserError(message);
  }
}
