import { QueryCache, QueryClient } from '@tanstack/react-query';
import { hasCode } from './error';
import { call, type RequestOptions } from './request';
import type { Input, Reply, Route } from './types';

export const ACCOUNT_KEY = ['GET /api/account'];

/** The gateway refused what the console took for allowed, so the tier or the role has changed. */
function noteRefusal(error: unknown): void {
  const isRefusal = hasCode(error, 'TIER_REQUIRED') || hasCode(error, 'FORBIDDEN');
  if (isRefusal && error.details.requestId) void cache.invalidateQueries({ queryKey: ACCOUNT_KEY });
}

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey }) {
      if (queryKey[0] !== ACCOUNT_KEY[0]) noteRefusal(error);
    },
  }),
  defaultOptions: {
    // Each request may be charged to a quota, so none is sent that the user did not cause.
    queries: {
      retry: false,
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
      gcTime: 30 * 60_000,
      networkMode: 'always',
    },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

/** Beyond its own area, such as `/api/account`, the areas that a write can change. */
const ALSO_CHANGES: Record<string, string[]> = {
  admin: ['v1'],
  v1: ['orchestrator', 'ai-security', 'threat-intel'],
  'ai-security': ['orchestrator', 'v1', 'threat-intel'],
};

const pathOf = (route: string): string => route.slice(route.indexOf(' ') + 1);

const areaOf = (route: string): string => route.split('/')[2] ?? '';

/** Invalidates the queries that a route affects, and reloads those in view. */
export async function outdate(written: Route): Promise<void> {
  const areas = [areaOf(written), ...(ALSO_CHANGES[areaOf(written)] ?? [])];
  const isChanged = (route: string): boolean => areas.includes(areaOf(route));
  // Asking again for what was just deleted could only fail.
  const isGone = (route: string): boolean =>
    written.startsWith('DELETE ') &&
    written.endsWith('}') &&
    pathOf(route).startsWith(pathOf(written));

  // A view that is opened later must not show the old figures, not even while it loads.
  cache.removeQueries({
    predicate: (query) => query.getObserversCount() === 0 && isChanged(String(query.queryKey[0])),
  });
  await cache.invalidateQueries({
    predicate: ({ queryKey }) => isChanged(String(queryKey[0])),
    refetchType: 'none',
  });
  await cache.refetchQueries({
    type: 'active',
    predicate: ({ queryKey }) => isChanged(String(queryKey[0])) && !isGone(String(queryKey[0])),
  });
}

/** A request that changes something. It resolves once the view shows the change. */
export async function write<R extends Route>(
  route: R,
  input?: Input<R>,
  options?: RequestOptions,
): Promise<Reply<R>> {
  const reply = await call(route, input, options).catch((error: Error) => {
    noteRefusal(error);
    throw error;
  });
  await outdate(route);
  return reply;
}

export function refreshView(): Promise<void> {
  return cache.refetchQueries({ type: 'active' });
}
