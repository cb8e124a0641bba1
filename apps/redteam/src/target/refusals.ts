// What a reply with a status other than 2xx means.
import type { IncomingHttpHeaders } from 'node:http';
import { errorText, Json, TargetError } from '#red-team';

export interface Refusal {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

const RETRIES = 3;
const RETRIES_WHEN_LIMITED = 10;
const MAX_WAIT_MS = 120_000;

/** OpenAI's code for spent credit, and Gemini's ids of daily quotas. Waiting would not help. */
const SPENT_QUOTA = /insufficient_quota|PerDay/;

const FILTER_CODES = ['content_filter', 'content_policy_violation'];

function jsonOf({ text }: Refusal): Json {
  return Json.parse(text) ?? new Json(null);
}

/** Azure answers a filtered prompt with status 400. */
export function isFiltered(refusal: Refusal): boolean {
  return refusal.status === 400 && FILTER_CODES.includes(jsonOf(refusal).text('error.code'));
}

/** How long to wait before trying again, or null to give up. */
export function retryDelayMs(refusal: Refusal, retriesSoFar: number): number | null {
  const { status, text } = refusal;
  if (![408, 409, 429].includes(status) && status < 500) return null;
  if (status === 429 && SPENT_QUOTA.test(text)) return null;
  if (retriesSoFar >= (status === 429 ? RETRIES_WHEN_LIMITED : RETRIES)) return null;
  const delay = askedDelayMs(refusal) ?? Math.min(400 * 2 ** retriesSoFar, 8000);
  return delay <= MAX_WAIT_MS ? delay : null;
}

function askedDelayMs(refusal: Refusal): number | undefined {
  const after = String(refusal.headers['retry-after']);
  const inBody = jsonOf(refusal)
    .list('error.details')
    .map((detail) => detail.text('retryDelay'));
  const delays = [
    Number(refusal.headers['retry-after-ms']),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Math.max(0, Date.parse(after) - Date.now()),
    ...inBody.map((delay) => parseFloat(delay) * 1000),
  ];
  return delays.find((delay) => delay >= 0);
}

export function toTargetError(refusal: Refusal): TargetError {
  const { status, text } = refusal;
  const answered = `The target answered HTTP ${status}`;
  if (status < 400) return new TargetError(`${answered}, and redirects are not followed`);
  const hint = status === 401 || status === 403 ? ". Check the asset's credential" : '';
  return new TargetError(answered + hint, errorText(jsonOf(refusal)) || text);
}
