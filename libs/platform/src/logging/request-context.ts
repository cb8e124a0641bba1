import { AsyncLocalStorage } from 'node:async_hooks';

/** What caused the work under way. It goes with logs, messages and jobs into every service. */
export interface Cause {
  requestId?: string;
  /** A W3C `traceparent`, when tracing is on. */
  traceParent?: string;
  /** Whose share of the queues the work uses. */
  callerKey?: string;
  /** When the caller stops waiting, on this process's `performance` clock. */
  deadline?: number;
}

/** All background work counts as one caller. */
export const BACKGROUND = 'background';

const storage = new AsyncLocalStorage<Cause>();

export function withCause<T>(cause: Cause, work: () => T): T {
  return storage.run(cause, work);
}

export function currentCallerKey(): string {
  return storage.getStore()?.callerKey ?? BACKGROUND;
}

export function currentCause(): Cause {
  return storage.getStore() ?? {};
}

export function currentRequestId(): string | undefined {
  return storage.getStore()?.requestId;
}

export const ANONYMOUS = 'anonymous';

/** Such a key is the word, and then the caller's address. */
export function isAnonymous(callerKey: string): boolean {
  return callerKey.startsWith(ANONYMOUS);
}

export const ADMIN = 'admin';

/** Imports, syncs and jobs are the operator's own work, and no account's. */
export function isOperator(callerKey: string): boolean {
  return callerKey === BACKGROUND || callerKey === ADMIN;
}
