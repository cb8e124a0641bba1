import { setTimeout as sleep } from 'node:timers/promises';
import type { ErrorBody } from '#contracts';

/** Reads go on for this long while the server restarts, so that a deploy does not fail a build. */
const RETRY_FOR_MS = 60_000;

class ServerUnavailable extends Error {}

/** The red team routes of a server. */
export class RedTeamApi {
  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  post<Reply>(path: string, body: object): Promise<Reply> {
    return this.request(path, { method: 'POST', body: JSON.stringify(body) });
  }

  async get<Reply>(path: string): Promise<Reply> {
    const deadline = Date.now() + RETRY_FOR_MS;
    for (;;) {
      try {
        return await this.request(path, {});
      } catch (error) {
        if (!(error instanceof ServerUnavailable) || Date.now() > deadline) throw error;
        await sleep(2000);
      }
    }
  }

  private async request<Reply>(path: string, init: RequestInit): Promise<Reply> {
    const response = await fetch(`${this.url.replace(/\/$/, '')}/api/ai-security/redteam/${path}`, {
      ...init,
      headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
      signal: AbortSignal.timeout(30_000),
    }).catch(() => {
      throw new ServerUnavailable(
        `Cannot reach Bartizan at ${this.url}. Is it running, and is --url right?`,
      );
    });
    const body: unknown = await response.json().catch(() => null);
    if (response.ok && body) return body as Reply;
    const message =
      (body as ErrorBody | null)?.message ?? `${this.url} answered ${response.status}.`;
    throw response.status >= 500 ? new ServerUnavailable(message) : new Error(message);
  }
}
