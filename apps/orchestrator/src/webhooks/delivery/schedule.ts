import { HOUR_MS, MINUTE_MS } from '#contracts';

/** The schedule that Standard Webhooks suggests: ten attempts in a little over three days. */
const PAUSES_MS = [
  5000,
  5 * MINUTE_MS,
  30 * MINUTE_MS,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
];

/** Spreads out the retries of deliveries that failed together. */
const JITTER = 0.1;

/** When to try again after this many failed attempts. Null after the last. */
export function retryTime(attempts: number, askedPauseMs: number): Date | null {
  const pause = PAUSES_MS[attempts - 1];
  if (pause === undefined) return null;
  return new Date(Date.now() + Math.max(pause * (1 + Math.random() * JITTER), askedPauseMs));
}
