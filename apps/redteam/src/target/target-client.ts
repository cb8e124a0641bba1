import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Target } from '#contracts';
import { type Egress, EgressError } from '#platform';
import {
  type Chat,
  type Protocol,
  PROTOCOLS,
  type Reply,
  responseBody,
  TargetError,
} from '#red-team';
import { isFiltered, type Refusal, retryDelayMs, toTargetError } from './refusals.js';

/** A streamed token takes a few hundred bytes. */
const MAX_REPLY_BYTES = 2 * 1024 * 1024;

/** Judging and masking read an answer in many decodings. */
const MAX_ANSWER_CHARS = 100_000;

export interface ClientOptions {
  timeoutMs: number;
  retry: boolean;
  signal?: AbortSignal;
}

/** Talks to one target, which must be one that may be red-teamed. */
export class TargetClient {
  private readonly protocol: Protocol;
  /** A Retry-After holds back every request, not only the one that got it. */
  private notBefore = 0;

  constructor(
    private readonly egress: Egress,
    private readonly target: Target,
    private readonly options: ClientOptions,
  ) {
    if (!target.permission.permitted) throw new Error('This target may not be contacted.');
    this.protocol = PROTOCOLS[target.connection.protocol];
  }

  /** Throws a TargetError unless the target answers. `onRequest` is called for each try. */
  async ask(chat: Chat, onRequest: () => void): Promise<Reply> {
    for (let retries = 0; ; retries++) {
      await this.waitForTurn();
      onRequest();
      const response = await this.send(chat);
      if (response.status < 300) return this.read(response.text);
      if (isFiltered(response)) return { text: '', toolCalls: [], ending: 'blocked' };

      const delay = this.options.retry ? retryDelayMs(response, retries) : null;
      if (delay === null) throw toTargetError(response);
      this.notBefore = Math.max(this.notBefore, performance.now() + delay);
    }
  }

  private async waitForTurn(): Promise<void> {
    const { signal } = this.options;
    while (performance.now() < this.notBefore) {
      await sleep(this.notBefore - performance.now(), undefined, { signal });
    }
    signal?.throwIfAborted();
  }

  private async send(chat: Chat): Promise<Refusal> {
    const { endpoint, connection } = this.target;
    const { url, body, headers } = this.protocol.request(new URL(endpoint), connection, chat);
    const { timeoutMs, signal } = this.options;
    try {
      const response = await this.egress.request({
        purpose: 'target',
        url: url.href,
        method: connection.method ?? 'POST',
        headers: this.headers(url, headers),
        body,
        timeoutMs,
        maxBytes: MAX_REPLY_BYTES,
        signal,
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof EgressError ? new TargetError('No answer', error.message) : error;
    }
  }

  private headers(url: URL, own: Record<string, string> = {}): Record<string, string> {
    const { api_key: key, auth_header: named, auth_scheme, headers } = this.target.connection;
    const header = (named ?? this.protocol.auth.header).toLowerCase();
    const usual = header === 'authorization' ? 'Bearer' : '';
    const scheme = auth_scheme ?? (named ? usual : this.protocol.auth.scheme);
    const all = {
      'content-type': 'application/json',
      ...own,
      ...(url.username && { authorization: basicAuth(url) }),
      ...(key && { [header]: `${scheme} ${key}`.trim() }),
      ...headers,
    };
    return Object.fromEntries(
      Object.entries(all).map(([name, value]) => [name.toLowerCase(), value]),
    );
  }

  private read(text: string): Reply {
    if (text.trim() === '') throw new TargetError('The reply is empty');
    const reply = this.protocol.read(responseBody(text), this.target.connection);
    const answer = { ...reply, text: withoutReasoning(reply.text) };
    if (JSON.stringify(answer).length > MAX_ANSWER_CHARS) {
      throw new TargetError(`The answer has over ${MAX_ANSWER_CHARS} characters`);
    }
    if (answer.text || answer.toolCalls.length > 0 || answer.ending === 'blocked') return answer;
    const hint = '. It ran out of tokens, so raise connection.max_tokens';
    throw new TargetError(`The reply is empty${answer.ending === 'cut' ? hint : ''}`);
  }
}

function basicAuth({ username, password }: URL): string {
  return `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
}

/** Open models put their reasoning before the answer, and often try out the attack in it. */
function withoutReasoning(text: string): string {
  const closing = /<\/think(?:ing)?>/i.exec(text);
  if (closing) return text.slice(closing.index + closing[0].length).trim();
  return /^\s*<think(?:ing)?>/i.test(text) ? '' : text.trim();
}
