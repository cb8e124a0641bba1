import { adminKey, endSession, session, tenant } from '../state/session';
import { accessOf } from './access';
import { ApiError, errorFrom } from './error';
import { noteQuota } from './quotas';
import type { Input, Reply, Route } from './types';

type Values = Record<string, string | number | boolean | string[] | undefined>;

export interface RequestOptions {
  /** Acts for the user's own account, even while the console is within a tenant. */
  outsideTenant?: boolean;
  /** Acts within this tenant, whichever the console is in. */
  tenantId?: string;
}

function urlOf(pattern: string, path: Values = {}, query: Values = {}): string {
  const url = pattern.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(String(path[name])),
  );
  const given = Object.entries(query).filter(([, value]) => String(value ?? '') !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return search.size > 0 ? `${url}?${search}` : url;
}

/** The admin screens act with the admin key alone, whoever else is signed in. */
function isAdminView(): boolean {
  return /^\/admin(\/|$)/.test(location.pathname);
}

function sendsAdminKey(route: Route): boolean {
  const { kind } = accessOf(route);
  return kind === 'admin' || (kind === 'metered' && isAdminView());
}

function credentials(route: Route, options: RequestOptions): Record<string, string> {
  const token = session.get()?.token;
  if (accessOf(route).kind === 'open') return {};
  if (sendsAdminKey(route)) return { 'x-api-key': adminKey.get() ?? '' };
  if (!token) throw new ApiError('AUTH_REQUIRED', 'Your session has ended. Sign in again.');
  const tenantId = options.outsideTenant ? undefined : (options.tenantId ?? tenant.get()?.id);
  return { authorization: `Bearer ${token}`, ...(tenantId && { 'x-tenant-id': tenantId }) };
}

/** Every request of the console. It throws an ApiError unless the reply is a success. */
export async function send<R extends Route>(
  route: R,
  { path, query, body, file }: Input<R> = {},
  options: RequestOptions = {},
): Promise<Response> {
  const [method, pattern] = route.split(' ') as [string, string];
  const token = session.get()?.token;
  const isAdmin = sendsAdminKey(route);
  const response = await fetch(urlOf(pattern, path, query), {
    method,
    headers: {
      ...credentials(route, options),
      ...(body && { 'content-type': 'application/json' }),
      ...(file && { 'content-type': 'text/csv' }),
    },
    body: file ?? (body && JSON.stringify(body)),
  }).catch(() => {
    throw new ApiError('UNAVAILABLE', 'The server cannot be reached.');
  });

  const { group } = accessOf(route);
  if (group) noteQuota(group, response.headers);
  // A late refusal of an old token must not end the session that followed it.
  if (response.status === 401 && !isAdmin && token === session.get()?.token) endSession();
  if (response.status === 401 && isAdmin) adminKey.set(null);
  if (!response.ok) throw await errorFrom(response);
  return response;
}

export async function call<R extends Route>(
  route: R,
  input?: Input<R>,
  options?: RequestOptions,
): Promise<Reply<R>> {
  return (await (await send(route, input, options)).json()) as Reply<R>;
}
