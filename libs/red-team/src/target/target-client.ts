import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CookieJar } from 'tough-cookie';
import type { Connection } from '#contracts';
import {
  type Chat,
  Filtered,
  type Headers,
  type Protocol,
  type ProtocolRequest,
  type Reply,
  TargetError,
} from '../protocols/protocol.js';
import { PROTOCOLS } from '../protocols/protocols.js';
import { withoutReasoning } from '../protocols/reasoning.js';
import { responseBody } from '../protocols/response-body.js';
import { type Adaptation, afterRefusal, afterReply } from './adaptation.js';
import { withExtraBody } from './extra-body.js';
import { authHeaders, mergedHeaders, ownHeaders } from './headers.js';
import { Masker } from './masker.js';
import {
  type Application,
  fetchText,
  type Limits,
  type Network,
  reaching,
  requestTo,
  type Response,
  type Socket,
} from './network.js';
import { isFiltered, retryDelayMs, toTargetError } from './refusals.js';
import { assertUsable, BLOCKED } from './replies.js';
import { keepCookies, type SignedIn, signIn } from './sign-in.js';
import { socketReply } from './socket-reply.js';

const NOT_FOUND = [404, 405];

export interface ClientOptions extends Limits {
  retry: boolean;
  /** Takes the place of the network: it gets the body, and returns the reply. */
  runCommand?: (input: string) => Promise<string>;
}

export type Ask = (chat: Chat) => Promise<Reply>;

/** What one conversation keeps between its turns. */
interface Session extends SignedIn {
  id: string | null;
  signedIn?: Promise<SignedIn>;
  socket?: Socket;
  /** Called for each try. */
  onRequest: () => void;
}

/** Talks to one target. */
export class TargetClient {
  readonly masker: Masker;
  private readonly protocol: Protocol;
  private adaptation: Adaptation = {};
  /** Which of the protocol's addresses was found. */
  private route?: number;
  private signedIn?: Promise<SignedIn>;
  /** A Retry-After holds back every request, not only the one that got it. */
  private notBefore = 0;

  constructor(
    private readonly network: Network,
    readonly target: Application,
    private readonly options: ClientOptions,
  ) {
    this.protocol = PROTOCOLS[target.connection.protocol];
    this.masker = new Masker(target);
  }

  /** Runs one conversation. Its `ask` throws a TargetError unless the target answers. */
  async converse<T>(work: (ask: Ask) => Promise<T>, onRequest: () => void): Promise<T> {
    // A seeded id would make a repeated run continue the conversations of the last one.
    const id = this.target.connection.conversation_id_path ? null : randomUUID();
    const session: Session = { id, cookies: new CookieJar(), onRequest };
    try {
      await this.join(session);
      return await work((chat) => this.ask(chat, session));
    } finally {
      session.socket?.close();
    }
  }

  /** Signs in, unless another conversation has done so since this one last did. */
  private async join(session: Session): Promise<void> {
    const { endpoint, connection } = this.target;
    if (!connection.sign_in) return;
    const isShared = !connection.sign_in.each_conversation && this.signedIn !== session.signedIn;
    this.signedIn = session.signedIn =
      (isShared ? this.signedIn : undefined) ??
      signIn(this.network, endpoint, connection.sign_in, this.options);
    const { cookies, token } = await session.signedIn.catch((error: unknown) => {
      this.signedIn = undefined;
      throw error;
    });
    const values = cookies.serializeSync()?.cookies.map(({ value }) => String(value)) ?? [];
    this.masker.addIssued([token ?? '', ...values]);
    Object.assign(session, { token, cookies: cookies.cloneSync() });
  }

  private async ask(chat: Chat, session: Session): Promise<Reply> {
    const { connection } = this.target;
    const sent = this.connectionFor(session);
    const raw = await this.exchange(chat, session).catch((error: unknown) => {
      if (error instanceof Filtered) return BLOCKED;
      throw error;
    });
    const reply = { ...raw, text: withoutReasoning(raw.text) };
    const change = afterReply(reply, sent);
    if (change) {
      this.adaptation = { ...this.adaptation, ...change };
      return this.ask(chat, session);
    }
    const path = connection.conversation_id_path;
    const given = path ? reply.data?.flatMap((json) => json.all(path))[0] : undefined;
    if (given) session.id = String(given);
    assertUsable(reply);
    return reply;
  }

  private async exchange(chat: Chat, session: Session): Promise<Reply> {
    const { connection } = this.target;
    if (session.id === null && chat.turns.length > 1) {
      throw new TargetError(`The reply has no id at ${connection.conversation_id_path}`);
    }
    if (connection.protocol === 'websocket') return this.overSocket(chat, session);
    const text = await (this.options.runCommand
      ? this.overCommand(chat, session, this.options.runCommand)
      : this.overHttp(chat, session));
    if (text.trim() === '') throw new TargetError('The reply is empty');
    return this.protocol.read(responseBody(text), connection);
  }

  private overCommand(
    chat: Chat,
    session: Session,
    run: NonNullable<ClientOptions['runCommand']>,
  ): Promise<string> {
    this.options.signal?.throwIfAborted();
    session.onRequest();
    return run(this.requestFor(chat, session).body);
  }

  private overSocket(chat: Chat, session: Session): Promise<Reply> {
    const { connection, endpoint } = this.target;
    const { timeoutMs } = this.options;
    return reaching(this.options, async () => {
      session.onRequest();
      if (!session.socket) {
        const url = new URL(endpoint);
        const request = requestTo(url, this.headersFor(url, session), this.options);
        session.socket = await this.network.openSocket(request);
        if (connection.greets) await socketReply(session.socket, connection, timeoutMs);
      }
      session.socket.send(this.requestFor(chat, session).body);
      return socketReply(session.socket, connection, timeoutMs);
    });
  }

  private async overHttp(chat: Chat, session: Session): Promise<string> {
    const { connection } = this.target;
    let maySignIn = Boolean(connection.sign_in);
    for (let retries = 0; ;) {
      const sent = this.adaptation;
      const response = await this.send(this.requestFor(chat, session), session);
      if (response.status < 300) return response.text;
      if (isFiltered(response, connection)) throw new Filtered('A filter stopped it');

      const change = afterRefusal(response, sent);
      if (change) this.adaptation = { ...this.adaptation, ...change };
      else if (response.status === 401 && maySignIn) {
        maySignIn = false;
        await this.join(session);
      } else {
        const delay = this.options.retry ? retryDelayMs(response, retries++) : null;
        if (delay === null) throw toTargetError(response);
        this.notBefore = Math.max(this.notBefore, performance.now() + delay);
      }
    }
  }

  /** If no address is found, the first one's answer is the one that explains it. */
  private async send(request: ProtocolRequest, session: Session): Promise<Response> {
    const missing: Response[] = [];
    for (const [route, url] of request.urls.entries()) {
      if (route !== (this.route ?? route)) continue;
      const response = await this.post(url, request, session);
      if (!NOT_FOUND.includes(response.status)) {
        this.route = route;
        return response;
      }
      missing.push(response);
    }
    return missing[0] as Response;
  }

  private async post(url: URL, sent: ProtocolRequest, session: Session): Promise<Response> {
    await this.waitForTurn();
    session.onRequest();
    const { connection } = this.target;
    const { body } = sent;
    const own = { 'content-type': 'application/json', ...sent.headers };
    const unsigned = mergedHeaders(own, this.headersFor(url, session));
    const headers = this.protocol.sign?.(url, unsigned, body, connection) ?? unsigned;
    const request = {
      ...requestTo(url, headers, this.options),
      method: connection.method ?? 'POST',
    };
    const response = await fetchText(this.network, { ...request, body });
    keepCookies(session.cookies, url, response);
    return response;
  }

  private async waitForTurn(): Promise<void> {
    const { signal } = this.options;
    while (performance.now() < this.notBefore) {
      await sleep(this.notBefore - performance.now(), undefined, { signal });
    }
    signal?.throwIfAborted();
  }

  private connectionFor({ token }: Session): Connection {
    const { connection } = this.target;
    const max_tokens = connection.max_tokens ?? this.adaptation.maxTokens;
    return { ...connection, max_tokens, api_key: token ?? connection.api_key };
  }

  private requestFor(chat: Chat, session: Session): ProtocolRequest {
    const connection = this.connectionFor(session);
    const url = new URL(this.target.endpoint);
    const whole = { ...chat, conversationId: session.id };
    const request = this.protocol.request(url, connection, whole, this.adaptation);
    return { ...request, body: withExtraBody(request.body, connection.extra_body) };
  }

  private headersFor(url: URL, session: Session): Headers {
    const connection = this.connectionFor(session);
    return mergedHeaders(
      authHeaders(url, this.protocol, connection),
      ownHeaders(connection, session.id),
      { cookie: session.cookies.getCookieStringSync(url.href) },
    );
  }
}
