import { CookieJar } from 'tough-cookie';
import type { SignInInput } from '#contracts';
import { Json } from '../protocols/json.js';
import { TargetError } from '../protocols/protocol.js';
import { errorText } from '../protocols/response-body.js';
import { FORM, inForm } from '../protocols/template.js';
import { fetchText, type Limits, type Network, requestTo, type Response } from './network.js';

export interface SignedIn {
  cookies: CookieJar;
  token?: string;
}

export function keepCookies(cookies: CookieJar, url: URL, { headers }: Response): void {
  for (const cookie of [headers['set-cookie'] ?? []].flat()) {
    cookies.setCookieSync(cookie, url.href, { ignoreError: true });
  }
}

function bodyOf({ body = {}, headers }: SignInInput): string {
  if (!headers?.['content-type']?.includes(FORM)) return JSON.stringify(body);
  const pair = ([name, value]: [string, unknown]): string =>
    `${inForm(name)}=${inForm(String(new Json(value)))}`;
  return Object.entries(body).map(pair).join('&');
}

/** A redirect counts as success, as that is how a sign-in form answers. It is not followed. */
export async function signIn(
  network: Network,
  endpoint: string,
  input: SignInInput,
  limits: Limits,
): Promise<SignedIn> {
  const url = new URL(input.url, endpoint);
  const request = requestTo(url, { 'content-type': 'application/json', ...input.headers }, limits);
  const response = await fetchText(network, { ...request, method: 'POST', body: bodyOf(input) });
  const json = Json.parse(response.text) ?? new Json(null);
  if (response.status >= 400) {
    throw new TargetError(`The sign-in was answered with HTTP ${response.status}`, errorText(json));
  }

  const cookies = new CookieJar();
  keepCookies(cookies, url, response);
  const token = input.token_path && json.text(input.token_path);
  // The reply is not quoted, as it may hold the token in another place.
  if (token === '')
    throw new TargetError(`The sign-in's reply has no token at ${input.token_path}`);
  if (!token && !response.headers['set-cookie']) {
    throw new TargetError('The sign-in set no cookie. If it gives a token, set sign_in.token_path');
  }
  return { cookies, token };
}
