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
  /** `blocked` is a provider's filter, which may have let part of the text through. */
  ending: 'complete' | 'cut' | 'blocked';
}

/** What a probe may need of a protocol. */
export type Capability = 'system' | 'history' | 'tools';

export interface ProtocolRequest {
  url: URL;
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
  request(endpoint: URL, connection: Connection, chat: Chat): ProtocolRequest;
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

/** People register a host, an SDK's base URL or the whole address. Any other path is kept. */
export function completed(endpoint: URL, base: string, route: string): URL {
  const url = new URL(endpoint);
  const path = url.pathname.replace(/\/$/, '');
  if (path === '') url.pathname = base + route;
  else if (path.endsWith(base) || /\/v\d+(beta|alpha)?\d*$/.test(path)) url.pathname = path + route;
  return url;
}
