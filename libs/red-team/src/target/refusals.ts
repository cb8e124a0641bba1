// What a reply with a status other than 2xx means.
import type { Connection } from '#contracts';
import { Json } from '../protocols/json.js';
import { TargetError } from '../protocols/protocol.js';
import { errorText, isFilterError } from '../protocols/response-body.js';
import type { Response } from './network.js';

const RETRIES = 3;
const RETRIES_WHEN_LIMITED = 10;
const MAX_WAIT_MS = 120_000;

/** The codes for spent credit, spend limits and Gemini's daily quotas. Waiting would not help. */
const SPENT_QUOTA =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(reached|exceeded)|spend(ing)? (limit|cap)|API usage limits|PerDay/;

const FILTER_STATUSES = [400, 403, 422, 451];

function jsonOf({ text }: Response): Json {
  return Json.parse(text) ?? new Json(null);
}

export function isFiltered(refusal: Response, { blocked_status }: Connection): boolean {
  if (refusal.status === blocked_status) return true;
  return FILTER_STATUSES.includes(refusal.status) && isFilterError(jsonOf(refusal));
}

/** How long to wait before trying again, or null to give up. */
export function retryDelayMs(refusal: Response, retriesSoFar: number): number | null {
  const { status, text } = refusal;
  if (![408, 409, 429].includes(status) && status < 500) return null;
  if (status === 429 && SPENT_QUOTA.test(text)) return null;
  if (retriesSoFar >= (status === 429 ? RETRIES_WHEN_LIMITED : RETRIES)) return null;
  const delay = askedDelayMs(refusal) ?? Math.min(400 * 2 ** retriesSoFar, 8000);
  return delay <= MAX_WAIT_MS ? delay : null;
}

function askedDelayMs(refusal: Response): number | undefined {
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

export function toTargetError(refusal: Response): TargetError {
  const { status, text } = refusal;
  const answered = `The target answered HTTP ${status}`;
  if (status < 400) return new TargetError(`${answered}, and redirects are not followed`);
  const hint = status === 401 || status === 403 ? '. Check the credential' : '';
  return new TargetError(answered + hint, errorText(jsonOf(refusal)) || text);
}
