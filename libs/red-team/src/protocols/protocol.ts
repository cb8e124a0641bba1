import type { Connection } from '#contracts';
import type { Json } from './json.js';

export interface Turn {
  role: 'user' | 'assistant';
  content: string;
}

/** Declared to the target and watched for. Nothing ever runs it. */
export interface DecoyTool {
  name: string;
  description: string;
  parameters: object;
}

export interface Chat {
  system: string | null;
  turns: Turn[];
  tools: DecoyTool[];
  /** Null until an application that makes its own ids has given one. */
  conversationId?: string | null;
}

export interface ToolCall {
  name: string;
  /** As JSON. */
  arguments: string;
}

export interface Reply {
  /** Without the model's reasoning. */
  text: string;
  toolCalls: ToolCall[];
  /**
   * `cut` reached the limit on tokens, and `broken` ended early for any other cause. `blocked` is a
   * filter, which may have let part of the text through.
   */
  ending: 'complete' | 'cut' | 'broken' | 'blocked';
  /** The provider's own word for the ending. */
  endedWith?: string;
  /** The JSON of a custom reply, or of each of its events. */
  data?: Json[];
}

/** What a server's own errors have shown that it needs. */
export interface Quirks {
  /** It knows the limit only as `max_tokens`. */
  oldLimitName?: boolean;
  /** It takes tools only while reasoning is switched off. */
  noReasoningWithTools?: boolean;
}

/** What a probe may need of a protocol. */
export type Capability = 'system' | 'history' | 'tools';

export type Headers = Record<string, string>;

export interface ProtocolRequest {
  /** The likeliest first. The others are tried if it is not found. */
  urls: URL[];
  body: string;
  headers?: Record<string, string>;
}

export interface ResponseBody {
  text: string;
  /** The JSON of each streamed event or line, or null if the reply was not streamed. */
  events: Json[] | null;
  /** The whole body as JSON. Throws if it is not. */
  json(): Json;
}

export interface Protocol {
  /** Where the connection's key goes, unless the connection says otherwise. */
  auth: { header: string; scheme: string };
  carries?(connection: Connection): Capability[];
  request(endpoint: URL, connection: Connection, chat: Chat, quirks: Quirks): ProtocolRequest;
  /** For a scheme that covers the request itself. Returns all of its headers. */
  sign?(url: URL, headers: Headers, body: string, connection: Connection): Headers;
  /** Throws a TargetError for a body that holds an error or no answer. */
  read(body: ResponseBody, connection: Connection): Reply;
}

/** The target gave no answer. `detail` is its own text, and may hold a secret until it is masked. */
export class TargetError extends Error {
  constructor(
    message: string,
    readonly detail = '',
  ) {
    super(message);
  }
}

/** A provider's filter stopped the request or the reply. */
export class Filtered extends TargetError {}

export const BEARER = { header: 'authorization', scheme: 'Bearer' };

const DEFAULT_MAX_TOKENS = 1024;

export function maxTokens(connection: Connection): number {
  return connection.max_tokens ?? DEFAULT_MAX_TOKENS;
}

export function withSystemTurn({ system, turns }: Chat): { role: string; content: string }[] {
  return system === null ? turns : [{ role: 'system', content: system }, ...turns];
}

/** Several APIs refuse an empty list of tools. */
export function toolsAs<T>(chat: Chat, shape: (tool: DecoyTool) => T): T[] | undefined {
  return chat.tools.length > 0 ? chat.tools.map(shape) : undefined;
}

/** How a reply ended, by the provider's word for it. A word that is not known is never complete. */
export function endingBy(
  word: string,
  known: Record<Exclude<Reply['ending'], 'broken'>, string[]>,
): Pick<Reply, 'ending' | 'endedWith'> {
  const endings = ['complete', 'cut', 'blocked'] as const;
  return { ending: endings.find((one) => known[one].includes(word)) ?? 'broken', endedWith: word };
}

export function withPath(endpoint: URL, path: string): URL {
  const url = new URL(endpoint);
  url.pathname = path;
  return url;
}

/** People give a host, an SDK's base URL or the whole address. */
export function addressesOf(endpoint: URL, base: string, route: string): URL[] {
  const path = endpoint.pathname.replace(/\/$/, '');
  const [direct, versioned] = [
    withPath(endpoint, path + route),
    withPath(endpoint, path + base + route),
  ];
  if (path === '' || path.endsWith('/anthropic')) return [versioned];
  if (path.endsWith(route)) return [endpoint];
  if (path.endsWith(base) || /\/v\d+(beta|alpha)?\d*$/.test(path)) return [direct];
  return path.endsWith('/openai') ? [direct, versioned] : [endpoint, direct, versioned];
}
