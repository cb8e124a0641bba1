export interface Window {
  key: string;
  /** Null counts without refusing. */
  limit: number | null;
  /** How long the window lasts, if this request opens it. */
  lastsMs: number;
  /** The count that it then starts from. */
  startsAt?: number;
}

export interface WindowState {
  used: number;
  resetsInMs: number;
}

export interface Verdict {
  allowed: boolean;
  windows: WindowState[];
}

/**
 * Fixed-window counters. A request is charged to all of its windows or to none, so that one
 * refused for the minute costs nothing of the day. Limiter libraries charge each window alone.
 */
export abstract class Limiter {
  /** Throws UNAVAILABLE when it cannot count: limits never fail open. */
  abstract charge(windows: Window[]): Promise<Verdict>;

  /** Reads the count of each window without starting one. */
  abstract counts(keys: string[]): Promise<number[]>;

  /** Gives one charge back, for attempts that count only when they fail. */
  abstract refund(windows: Window[]): Promise<void>;
}
