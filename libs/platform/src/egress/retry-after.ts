import { DAY_MS } from '#contracts';

/**
 * A `Retry-After` header, which is seconds or a date, in milliseconds. It is at most a day, so that
 * a mistake at the other end stops nothing for good.
 */
export function retryAfterMs(header = ''): number {
  const pause = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return pause > 0 ? Math.min(pause, DAY_MS) : 0;
}
