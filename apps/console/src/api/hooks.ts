import {
  type InfiniteData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useAccount } from '../session/account';
import { accessOf, meetsTier, refusalOf } from './access';
import type { ApiError } from './error';
import { call, type RequestOptions } from './request';
import type { Input, ReadRoute, Reply, Route } from './types';

interface ReadOptions<Data> extends RequestOptions {
  enabled?: boolean;
  /** Milliseconds until it is read again, or false. Below Pro nothing is polled. */
  poll?: (data: Data) => number | false;
}

export function useRefusal(route: Route | undefined): ApiError | null {
  const account = useAccount();
  return route ? refusalOf(route, account) : null;
}

export function useAllowed(route: Route): boolean {
  return useRefusal(route) === null;
}

function useHasSmallQuota(): boolean {
  return !meetsTier(useAccount().tier, 'PRO');
}

/** How long a reply serves a view that is opened again. */
function useFreshFor(route: Route): number {
  const hasSmallQuota = useHasSmallQuota();
  if (!accessOf(route).group) return 2000;
  return hasSmallQuota ? 15 * 60_000 : 20_000;
}

export function useRead<R extends ReadRoute>(
  route: R,
  input: Input<R> = {},
  { enabled, poll, outsideTenant }: ReadOptions<Reply<R>> = {},
): UseQueryResult<Reply<R>> {
  const refusal = useRefusal(route);
  const hasSmallQuota = useHasSmallQuota();
  return useQuery({
    queryKey: [route, input, useAccount().tier, refusal?.code, outsideTenant],
    queryFn: () => (refusal ? Promise.reject(refusal) : call(route, input, { outsideTenant })),
    enabled,
    staleTime: useFreshFor(route),
    refetchInterval: ({ state }) =>
      poll && !hasSmallQuota && state.status === 'success' ? poll(state.data as Reply<R>) : false,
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
  const refusal = useRefusal(route);
  const hasSmallQuota = useHasSmallQuota();
  const allItems = ({ pages }: InfiniteData<Reply<R>>): Item[] => pages.flatMap(itemsOf);
  const readPage = (cursor: string): Promise<Reply<R>> =>
    call(route, { ...input, query: { ...input.query, cursor } }, { outsideTenant });

  return useInfiniteQuery({
    queryKey: [route, input, useAccount().tier, refusal?.code, outsideTenant, 'pages'],
    queryFn: ({ pageParam }) => (refusal ? Promise.reject(refusal) : readPage(pageParam)),
    initialPageParam: '',
    getNextPageParam: (reply) =>
      (reply as Cursored).next_cursor ?? (reply as Cursored).data?.next_cursor,
    select: allItems,
    enabled,
    staleTime: useFreshFor(route),
    refetchInterval: ({ state }) =>
      poll && !hasSmallQuota && state.status === 'success' && state.data
        ? poll(allItems(state.data))
        : false,
  });
}
