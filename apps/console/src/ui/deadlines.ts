// A due date lasts until the midnight of the user who chose it.
import { day } from './format';

/** What the API makes of a bare date, and what stands for one in older records. */
const BARE_DATE = /T(23:59:59|00:00:00)\.000Z$/;

/** The value for a date field. */
export function deadlineDate(time: string | null | undefined): string {
  if (!time || BARE_DATE.test(time)) return time?.slice(0, 10) ?? '';
  const offsetMs = new Date(time).getTimezoneOffset() * 60_000;
  return new Date(Date.parse(time) - offsetMs).toISOString().slice(0, 10);
}

export const deadlineDay = (time: string): string => day(deadlineDate(time));

export const endOfLocalDay = (date: string): string => new Date(`${date}T23:59:59`).toISOString();
