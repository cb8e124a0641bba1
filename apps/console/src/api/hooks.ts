import {
  type InfiniteData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { use } from 'react';
import { accessOf, meetsTier, refusalOf } from './access';
import { AccountContext } from './account';
import { type ApiError, hasCode } from './error';
import { call, type RequestOptions } from './request';
import type { Input, ReadRoute, Reply, Route } from './types';

interface ReadOptions<Data> extends RequestOptions {
  enabled?: boolean;
  /** Milliseconds until it is read again, or false. Below Pro nothing is polled. */
  poll?: (data: Data) => number | false;
}

export function useRefusal(route: Route | undefined): ApiError | null {
  const account = use(AccountContext);
  return route && account ? refusalOf(route, account) : null;
}

export function useAllowed(route: Route): boolean {
  return useRefusal(route) === null;
}

interface ReadTerms<R extends ReadRoute> {
  /** It has the tier and the refusal, so that a change of plan or role reads anew. */
  queryKey: unknown[];
  /** How long a reply serves a view that is opened again. */
  staleTime: number;
  mayPoll: boolean;
  /** Sends nothing if the gateway would refuse it. */
  read: (input: Input<R>) => Promise<Reply<R>>;
}

function useReadTerms<R extends ReadRoute>(
  route: R,
  input: Input<R>,
  outsideTenant: boolean | undefined,
): ReadTerms<R> {
  // The admin screens have no account, and no quota.
  const tier = use(AccountContext)?.tier;
  const refusal = useRefusal(route);
  const hasSmallQuota = tier !== undefined && !meetsTier(tier, 'PRO');
  const chargedFreshFor = hasSmallQuota ? 15 * 60_000 : 20_000;
  return {
    queryKey: [route, input, tier, refusal?.code, outsideTenant],
    staleTime: accessOf(route).group ? chargedFreshFor : 2000,
    mayPoll: !hasSmallQuota,
    read: (sent) => (refusal ? Promise.reject(refusal) : call(route, sent, { outsideTenant })),
  };
}

/** Polling goes on after a failure that may pass, and waits as long as the server asks. */
function afterFailure(interval: number | false, error: Error | null): number | false {
  if (!error || !interval) return interval;
  const mayPass =
    hasCode(error, 'UNAVAILABLE') ||
    hasCode(error, 'INTERNAL_ERROR') ||
    hasCode(error, 'RATE_LIMITED');
  return mayPass && Math.max(interval, (error.details.retryAt ?? 0) - Date.now());
}

export function useRead<R extends ReadRoute>(
  route: R,
  input: Input<R> = {},
  { enabled, poll, outsideTenant }: ReadOptions<Reply<R>> = {},
): UseQueryResult<Reply<R>> {
  const { queryKey, staleTime, mayPoll, read } = useReadTerms(route, input, outsideTenant);
  return useQuery({
    queryKey,
    queryFn: () => read(input),
    enabled,
    staleTime,
    refetchInterval: ({ state }) =>
      poll && mayPoll && state.data ? afterFailure(poll(state.data), state.error) : false,
  });
}

export type Pages<Item> = UseInfiniteQueryResult<Item[]>;

interface Cursored {
  next_cursor?: string | null;
  data?: { next_cursor: string | null };
}

/** A list that grows by its cursor. `itemsOf` says where in a reply the items are. */
export function usePages<R extends ReadRoute, Item>(
  route: R,
  input: Input<R>,
  itemsOf: (reply: Reply<R>) => Item[],
  { enabled, poll, outsideTenant }: ReadOptions<Item[]> = {},
): Pages<Item> {
  const { queryKey, staleTime, mayPoll, read } = useReadTerms(route, input, outsideTenant);
  const allItems = ({ pages }: InfiniteData<Reply<R>>): Item[] => pages.flatMap(itemsOf);
  return useInfiniteQuery({
    queryKey: [...queryKey, 'pages'],
    queryFn: ({ pageParam: cursor }) => read({ ...input, query: { ...input.query, cursor } }),
    initialPageParam: '',
    getNextPageParam: (reply) =>
      (reply as Cursored).next_cursor ?? (reply as Cursored).data?.next_cursor,
    select: allItems,
    enabled,
    staleTime,
    refetchInterval: ({ state }) =>
      poll && mayPoll && state.data ? afterFailure(poll(allItems(state.data)), state.error) : false,
  });
}
