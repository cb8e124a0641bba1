export const SERVICE_NAMES = [
  'auth',
  'intel',
  'posture',
  'redteam',
  'scanners',
  'orchestrator',
] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

export const DEFAULT_TIMEOUT_MS = 10_000;

export interface MessageOptions {
  /** A read changes nothing, so it may be sent again when a replica does not answer. */
  read?: boolean;
  timeoutMs?: number;
}

/** A call to one replica of a service. Sender and handler are both checked against it. */
export interface Message<Request, Reply> extends Required<MessageOptions> {
  service: ServiceName;
  name: string;
  /** Carries the types. Never set. */
  types?: { request: Request; reply: Reply };
}

/** The request of a message, for its handler: `RequestOf<typeof listKeys>`. */
export type RequestOf<M> = M extends Message<infer Request, unknown> ? Request : never;

export function defineMessage<Request, Reply>(
  service: ServiceName,
  name: string,
  { read = false, timeoutMs = DEFAULT_TIMEOUT_MS }: MessageOptions = {},
): Message<Request, Reply> {
  return { service, name, read, timeoutMs };
}

/** Every service answers this without a handler of its own. */
export const PING = 'ping';

export function pingOf(service: ServiceName): Message<null, null> {
  return defineMessage(service, PING, { timeoutMs: 1000 });
}

/** A hint to every running process, to drop a cache. It can be lost, so caches also expire. */
export interface Broadcast {
  name: string;
}

export function defineBroadcast(name: string): Broadcast {
  return { name };
}
