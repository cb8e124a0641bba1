import { AsyncLocalStorage } from 'node:async_hooks';

/**
 * The request behind the current work. It travels with logs, messages and jobs into every service.
 */
export interface RequestContext {
  requestId?: string;
  /** A W3C `traceparent`, when tracing is on. */
  traceParent?: string;
  /** The key by which the work is queued fairly. */
  callerKey?: string;
  /** When the caller stops waiting, on this process's `performance` clock. */
  deadline?: number;
}

/** All background work counts as one caller. */
export const BACKGROUND = 'background';

const storage = new AsyncLocalStorage<RequestContext>();

export function withRequestContext<T>(context: RequestContext, work: () => T): T {
  return storage.run(context, work);
}

export function currentCallerKey(): string {
  return storage.getStore()?.callerKey ?? BACKGROUND;
}

export function currentContext(): RequestContext {
  return storage.getStore() ?? {};
}

export function currentRequestId(): string | undefined {
  return storage.getStore()?.requestId;
}

export const ANONYMOUS = 'anonymous';

/** An anonymous key is that prefix and the caller's address. */
export function isAnonymous(callerKey: string): boolean {
  return callerKey.startsWith(ANONYMOUS);
}

export const ADMIN = 'admin';

/** Imports, syncs and jobs are the operator's own work, and no account's. */
export function isOperator(callerKey: string): boolean {
  return callerKey === BACKGROUND || callerKey === ADMIN;
}
