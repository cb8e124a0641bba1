import {
  ApiError,
  ERROR_STATUS,
  type ErrorCode,
  type ErrorDetails,
  type Message,
  type ServiceName,
} from '#contracts';
import type { RequestContext } from '../logging/request-context.js';
import { Serialised } from './serialised.js';

export interface Call extends RequestContext {
  name: string;
  data: unknown;
  /** How long its caller waits. The transport sets it. */
  timeoutMs?: number;
}

export interface Failure {
  error: { code: ErrorCode; message: string; details: ErrorDetails };
}

/** A reply is the bytes of its JSON, which a gateway can often pass on as they are. */
export type Outcome = { json: Buffer } | Failure;

export type CallHandler = (call: Call) => Promise<Outcome>;

/** How calls and broadcasts travel: inside one process, or over Redis. */
export interface Transport {
  serve(service: ServiceName, handler: CallHandler): Promise<void>;
  /** Takes no more calls for the service. Those under way are still answered. */
  withdraw(service: ServiceName): Promise<void>;
  /** Reaches one replica, at most once unless the message is a read. */
  call(message: Message<unknown, unknown>, call: Call): Promise<Outcome>;
  broadcast(name: string): void;
  onBroadcast(name: string, listener: () => void): void;
}

export function success(reply: unknown): Outcome {
  if (reply instanceof Serialised) return { json: reply.json };
  return { json: Buffer.from(JSON.stringify(reply ?? null)) };
}

export function failure({ code, message, details }: ApiError): Outcome {
  return { error: { code, message, details } };
}

/** The code of an error that is ours, and not the caller's. */
export function faultOf(outcome: Outcome): ErrorCode | undefined {
  if (!('error' in outcome)) return undefined;
  return ERROR_STATUS[outcome.error.code] >= 500 ? outcome.error.code : undefined;
}

export function unwrap(outcome: Outcome): Buffer {
  if ('json' in outcome) return outcome.json;
  throw new ApiError(outcome.error.code, outcome.error.message, outcome.error.details);
}
