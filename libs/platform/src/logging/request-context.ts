import { AsyncLocalStorage } from 'node:async_hooks';

/** What caused the work under way. It goes with logs, messages and jobs into every service. */
export interface Cause {
  requestId?: string;
  /** A W3C `traceparent`, when tracing is on. */
  traceParent?: string;
}

const storage = new AsyncLocalStorage<Cause>();

export function withRequestId<T>(
  requestId: string | undefined,
  work: () => T,
  traceParent?: string,
): T {
  return storage.run({ requestId, traceParent }, work);
}

export function currentCause(): Cause {
  return storage.getStore() ?? {};
}

export function currentRequestId(): string | undefined {
  return storage.getStore()?.requestId;
}
