// Each route with its whole path, and with every guard between it and the root of its application.
import {
  type AppFacts,
  type Endpoint,
  type Guard,
  type Handler,
  type Middleware,
  type Mount,
  WHOLE_APP,
} from '../app/facts.js';
import { addTo } from '../project/files.js';

const MAX_NESTING = 16;

export interface FullRoute {
  endpoint: Endpoint;
  handler?: Handler;
  url: string;
  guards: Set<Guard>;
  /** The files of its handler and its mounts. */
  via: string[];
  /** Its router is mounted by code that was not followed, where there may be more guards. */
  isDetached: boolean;
}

type Position = Pick<Middleware, 'router' | 'path' | 'at' | 'url'>;

const joined = (prefix: string, url: string): string => `/${prefix}/${url}`.replaceAll(/\/+/g, '/');

function covers(middleware: Middleware, { path, at, url }: Position): boolean {
  const isEarlier = middleware.path !== path || middleware.at.start <= at.start;
  const prefix = joined('', middleware.url.replace(/[*:(].*/, '')).replace(/\/$/, '');
  return isEarlier && joined('', url).startsWith(prefix);
}

class Routers {
  private readonly middleware = new Map<string, Middleware[]>();
  private readonly mounts = new Map<string, Mount[]>();
  private readonly roots: Set<string>;

  constructor(facts: AppFacts) {
    for (const one of facts.middleware) addTo(this.middleware, one.router, one);
    for (const one of facts.mounts) addTo(this.mounts, one.child, one);
    this.roots = new Set([WHOLE_APP, ...facts.roots]);
  }

  /** A router that is mounted in several places has the guards of all. */
  climb(from: Position, route: FullRoute, seen = new Set<string>()): void {
    if (seen.has(from.router) || seen.size > MAX_NESTING) return;
    seen.add(from.router);
    const covering = this.middleware.get(from.router)?.filter((one) => covers(one, from)) ?? [];
    const mounts = this.mounts.get(from.router) ?? [];
    for (const guard of [...covering, ...mounts].flatMap(({ guards }) => guards))
      route.guards.add(guard);
    route.via.push(...mounts.map(({ path }) => path));
    // A router's own prefix is kept as a mount on itself.
    const url = joined(mounts.find(({ router }) => router === from.router)?.url ?? '', from.url);
    if (url.length > route.url.length) route.url = url;
    if (this.roots.has(from.router)) route.isDetached = false;
    for (const mount of mounts) this.climb({ ...mount, url: joined(mount.url, url) }, route, seen);
  }
}

export function routeTable(facts: AppFacts): FullRoute[] {
  const routers = new Routers(facts);
  const handlers = new Map(facts.handlers.map((handler) => [handler.id, handler]));
  const routes = new Map<string, FullRoute>();
  for (const endpoint of facts.endpoints) {
    const handler = handlers.get(endpoint.handler ?? '');
    // The same route is seen twice where a handler is known as one and is also registered by a call.
    const key = endpoint.handler ?? `${endpoint.path}:${endpoint.at.start}`;
    const route = routes.get(key) ?? {
      endpoint,
      handler,
      url: '',
      guards: new Set(handler?.guards),
      via: handler ? [handler.path] : [],
      isDetached: true,
    };
    if (route.endpoint.url === '' || route.endpoint.method === 'any')
      route.endpoint = {
        ...endpoint,
        method: endpoint.method === 'any' ? route.endpoint.method : endpoint.method,
      };
    for (const guard of endpoint.guards) route.guards.add(guard);
    routers.climb(endpoint, route);
    routes.set(key, route);
  }
  return [...routes.values()];
}

export const isForAdministrators = ({ guards }: Pick<FullRoute, 'guards'>): boolean =>
  guards.has('administrator') && guards.has('authentication');
