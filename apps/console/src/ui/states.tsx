import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Hourglass, Inbox, Lock, type LucideIcon, SearchX } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'react-router';
import { ApiError, hasCode } from '../api/error';
import { type Pages, useRefusal } from '../api/hooks';
import type { Route } from '../api/types';
import type { Tone } from './badges';
import { Button } from './button';
import { duration } from './format';
import { useNow } from './time';

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading" aria-busy>
      <span />
      <span />
      <span />
    </div>
  );
}

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  children?: ReactNode;
}

export function Empty({ title, icon: Icon = Inbox, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {children && <div className="muted">{children}</div>}
    </div>
  );
}

/** An empty list blames its filters only if the address has any. `children` are for when it has none. */
export function NoMatch(props: { what: string; plural?: string; children?: ReactNode }): ReactNode {
  const { what, plural = `${what}s`, children } = props;
  const { pathname, search } = useLocation();
  if (!search) return <Empty title={`No ${plural} yet`}>{children}</Empty>;
  return (
    <Empty icon={SearchX} title={`No ${what} matches`}>
      <Link to={pathname}>Clear the filters</Link>
    </Empty>
  );
}

export function Notice({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === 'critical' ? 'alert' : undefined}>
      {children}
    </div>
  );
}

interface FailureProps {
  error: Error;
  retry?: () => unknown;
}

export function Failure({ error, retry }: FailureProps): ReactNode {
  const { code, details } = error instanceof ApiError ? error : { code: null, details: {} };
  if (code === 'TIER_REQUIRED') {
    return (
      <div className="tier-locked">
        <Empty icon={Lock} title="Not in your plan">
          {error.message} <Link to="/settings/plan">Compare plans</Link>
        </Empty>
      </div>
    );
  }
  if (code === 'FORBIDDEN') {
    return (
      <Empty icon={Lock} title="Not allowed">
        {error.message}
      </Empty>
    );
  }
  if (code === 'NOT_FOUND') {
    return (
      <Empty icon={SearchX} title="Not found">
        {error.message}
      </Empty>
    );
  }
  if (code === 'RATE_LIMITED' && details.retryAt) {
    return <RateLimited error={error} retry={retry} retryAt={details.retryAt} />;
  }
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title="This did not load">
        <p>{error.message}</p>
        {details.requestId && <p className="mono">Request {details.requestId}</p>}
        {retry && <Button onClick={retry}>Try again</Button>}
      </Empty>
    </div>
  );
}

function RateLimited({ error, retry, retryAt }: FailureProps & { retryAt: number }): ReactNode {
  const seconds = Math.max(0, Math.ceil((retryAt - useNow(1000)) / 1000));
  useEffect(() => {
    const timer = setTimeout(() => retry?.(), retryAt - Date.now());
    return () => clearTimeout(timer);
  }, [retry, retryAt]);
  return (
    <Empty icon={Hourglass} title="Quota reached">
      {error.message.replace(/ Retry in .*/, '')} This loads by itself in{' '}
      {duration(Math.max(1, seconds) * 1000)}. <Link to="/settings/plan">Compare plans</Link>
    </Empty>
  );
}

/** Data that was loaded before stays in view when a refresh fails, and is marked as older. */
function Outdated({ error }: { error: Error | null }): ReactNode {
  if (!error) return null;
  return <Notice tone="medium">This could not be refreshed. {error.message}</Notice>;
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch: () => unknown };
  /** Outside a card, so that its other states need one of their own. */
  framed?: boolean;
  children: (data: Data) => ReactNode;
}

/** All of a query's states: loading, locked, limited, failed, and at last its data. */
export function Loaded<Data>({ query, framed, children }: LoadedProps<Data>): ReactNode {
  const { data, error, refetch } = query;
  if (data === undefined || hasCode(error, 'NOT_FOUND')) {
    return (
      <div className={framed ? 'card' : undefined}>
        {error ? <Failure error={error} retry={refetch} /> : <Loading />}
      </div>
    );
  }
  return (
    <>
      <Outdated error={error} />
      {children(data)}
    </>
  );
}

interface ListedProps<Item> {
  pages: Pages<Item>;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function Listed<Item>({ pages, empty, children }: ListedProps<Item>): ReactNode {
  const { data, error, refetch, isFetchNextPageError } = pages;
  return (
    <Loaded query={{ data, refetch, error: isFetchNextPageError ? null : error }}>
      {(items) => (
        <>
          {items.length === 0 ? empty : children(items)}
          {pages.hasNextPage && (
            <div className="more">
              <Button onClick={() => pages.fetchNextPage({ throwOnError: true })}>Show more</Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

/** For a view that reads nothing when it opens, and so has no query to say that it is locked. */
export function InPlan({ route, children }: { route: Route; children: ReactNode }): ReactNode {
  const refusal = useRefusal(route);
  if (refusal?.code !== 'TIER_REQUIRED') return children;
  return (
    <div className="card">
      <Failure error={refusal} />
    </div>
  );
}
