import type { CustomFetch } from 'openid-client';
import { type Egress, EgressError } from '#platform';

const TIMEOUT_MS = 7000;
const MAX_BYTES = 1024 * 1024;

/** Sends openid-client's requests through the egress module. */
export function fetchThrough(egress: Egress): CustomFetch {
  return async (url, { method, headers, body }) => {
    const response = await egress.request({
      purpose: 'sso',
      url,
      method,
      headers,
      body: body instanceof URLSearchParams ? body.toString() : undefined,
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_BYTES,
    });
    const { status } = response;
    const text = await response.text();
    if (status >= 500 || status === 429) {
      throw new EgressError('unreachable', `${new URL(url).host} answered ${status}`);
    }
    const given = Object.entries(response.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]);
    return new Response(text || null, { status, headers: given });
  };
}

/** Whether the provider could not be asked, as opposed to having said no. */
export function isOutage(error: unknown): boolean {
  return error instanceof EgressError || (error instanceof Error && isOutage(error.cause));
}
