export type SpanKind = 'server' | 'client' | 'consumer';

export interface Span {
  /** This span as a W3C `traceparent`, for the work that it causes. */
  traceParent: string;
  /** Give `failure` only for a fault of ours, and not for a caller's mistake. */
  end(failure?: string, attributes?: Record<string, string | number | undefined>): void;
}

/** Spans hold names of routes, messages and jobs, and never their data. */
export interface Tracing {
  /** Undefined when tracing is off. */
  start(name: string, kind: SpanKind, parent: string | undefined): Span | undefined;
  close(): Promise<void>;
}

export const NO_TRACING: Tracing = { start: () => undefined, close: () => Promise.resolve() };
