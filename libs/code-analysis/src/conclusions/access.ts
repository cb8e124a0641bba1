// What is missing from an application's routes. An absence is reported only where the rest of the
// application gives a reason to expect the check.
import type { AppFacts, Lookup } from '../app/facts.js';
import type { Placed } from '../findings/placed.js';
import { snakeCase } from '../ir/walk.js';
import type { RuleId } from '../rules/index.js';
import { type FullRoute, routeTable } from './route-table.js';

const SIGNS_IN = /log_?-?in|sign_?-?in|authenticate|\/(auth|token|sessions?)\/?( |$)/i;
const PUBLIC_WORDS =
  /(^|_)(log_?(in|out)|sign_?(in|up|out)|register|o?auth2?|authenticate|(web)?hooks?|callback|health\w*|ping|public|forgot|reset|recover|verify|confirm|invite|contact|(un)?subscribe|token|setup|install|onboarding|search|feedback|sessions?)(_|$)/;
const IS_ADMINS = /\badmin\b/i;
const PERSONAL = /^(user|account|profile|customer|employee|patient)$/;

const isPersonal = ({ model, isOfUser }: Lookup): boolean => isOfUser || PERSONAL.test(model);
const nameOf = ({ url, handler }: FullRoute): string => `${url} ${handler?.name ?? ''}`;
/** Under an administrators' path, only signing in and recovering a password are open to all. */
function isPublic(route: FullRoute): boolean {
  const words = snakeCase(nameOf(route));
  return IS_ADMINS.test(route.url)
    ? /(^|_)((log|sign)_?(in|out)|forgot)(_|$)/.test(words) ||
        (route.handler?.signsIn === true &&
          /(^|_)reset(_|$)/.test(words) &&
          !route.handler.lookups.length)
    : PUBLIC_WORDS.test(words);
}

const signsUp = (route: FullRoute): boolean => /regist|sign_?-?up/i.test(nameOf(route));
const isGuarded = ({ guards }: FullRoute): boolean => guards.has('authentication');

function changesState({ endpoint: { method }, handler }: FullRoute): boolean {
  return handler?.writes === true || /^(put|patch|delete)$/.test(method);
}

function at({ endpoint, via }: FullRoute, rule: RuleId): Placed {
  return { rule, path: endpoint.path, at: endpoint.at, via };
}

/** Whether code that was not followed may stand in front of a route, or answer it. */
function mayHaveUnseenGuards(facts: AppFacts): (route: FullRoute) => boolean {
  const { marks, middleware, mounts, roots } = facts;
  const hasSharedGuards = [...middleware, ...mounts].some(({ guards }) =>
    guards.includes('authentication'),
  );
  return ({ handler, isDetached }: FullRoute): boolean =>
    !handler ||
    marks.includes('guards every route') ||
    (isDetached && (hasSharedGuards || roots.length > 0));
}

/** Those with no guard in sight, of which that is not said because they may have one. */
export function uncheckedRoutes(facts: AppFacts): FullRoute[] {
  const isUnknown = mayHaveUnseenGuards(facts);
  return routeTable(facts).filter(
    (route) => isUnknown(route) && !isGuarded(route) && !route.guards.has('public'),
  );
}

function missingAuthentication(routes: FullRoute[], facts: AppFacts): Placed[] {
  const isUnknown = mayHaveUnseenGuards(facts);
  const othersAreGuarded = routes.some(isGuarded);
  return routes.flatMap((route) => {
    const { handler, guards, url, endpoint } = route;
    if (!handler || isUnknown(route)) return [];
    if (isGuarded(route) || guards.has('public') || isPublic(route)) return [];
    const isAboutUsers =
      handler.lookups.some(isPersonal) ||
      (endpoint.method === 'delete' && /user|account/i.test(url));
    const createsUser = endpoint.method === 'post' && /users?\/?$/.test(url);
    const isSensitive =
      IS_ADMINS.test(url) ||
      (isAboutUsers && changesState(route)) ||
      (othersAreGuarded && changesState(route) && !createsUser);
    if (!isSensitive) return [];
    const isGrave = othersAreGuarded && !route.isDetached && (IS_ADMINS.test(url) || isAboutUsers);
    return [
      { ...at(route, 'missing-authentication'), isWeak: !isGrave, confidence: 'medium' as const },
    ];
  });
}

function missingRoleCheck(routes: FullRoute[], facts: AppFacts): Placed[] {
  if (facts.marks.includes('guards every route')) return [];
  // Where nobody can sign up, all who can sign in may be administrators.
  const isOpenToAll = routes.some((route) => signsUp(route) && !isGuarded(route));
  return routes
    .filter(
      (route) =>
        route.handler && !route.isDetached && IS_ADMINS.test(route.url) && !isPublic(route),
    )
    .filter((route) => isGuarded(route) && !route.guards.has('role'))
    .map((route) => ({
      ...at(route, 'missing-role-check'),
      isWeak: !isOpenToAll,
      confidence: 'medium' as const,
    }));
}

/** Whoever signs up or edits a profile must not choose their own rights. */
function selfGrantedRole(routes: FullRoute[], facts: AppFacts): Placed[] {
  const isUnknown = mayHaveUnseenGuards(facts);
  return routes.flatMap((route) => {
    const isChecked = route.guards.has('role') || (isUnknown(route) && !signsUp(route));
    return isChecked || IS_ADMINS.test(route.url) ? [] : (route.handler?.grantsRole ?? []);
  });
}

/** Where this many routes only read a kind of record by its id, such records are public. */
const READERS_OF_PUBLIC_RECORDS = 5;

function publicModels(routes: FullRoute[]): (model: string) => boolean {
  const reads = routes
    .filter((route) => !changesState(route))
    .flatMap(({ handler }) => [...new Set(handler?.lookups.map(({ model }) => model))]);
  return (model) => reads.filter((one) => one === model).length >= READERS_OF_PUBLIC_RECORDS;
}

function missingOwnershipCheck(routes: FullRoute[], facts: AppFacts): Placed[] {
  const [owned, isPublicModel] = [new Set(facts.ownedModels), publicModels(routes)];
  const hasUsers = routes.some(isGuarded) || facts.marks.includes('guards every route');
  return routes.flatMap((route) => {
    if (
      !hasUsers ||
      route.guards.has('role') ||
      route.guards.has('public') ||
      IS_ADMINS.test(route.url) ||
      isPublic(route)
    )
      return [];
    // Anyone may read a product or an article by its id. A signed-in route suggests that not anyone may read this.
    const isOwned = ({ model }: Lookup): boolean =>
      isGuarded(route) && (owned.has(model) || owned.size === 0);
    const lookup = route.handler?.lookups.find((one) => isPersonal(one) || isOwned(one));
    if (!lookup) return [];
    const isGrave = changesState(route)
      ? isPersonal(lookup) || owned.has(lookup.model)
      : isPersonal(lookup) && !isPublicModel(lookup.model);
    return [{ ...lookup.match, isWeak: !(isGrave && isGuarded(route)) }];
  });
}

/** One defence covers the whole application, so its absence is reported once, where most is at stake. */
function missingCsrfProtection(routes: FullRoute[], { marks }: AppFacts): Placed[] {
  if (!marks.includes('cookie sessions') || marks.includes('csrf defence')) return [];
  const exposed = routes.filter(
    (route) =>
      isGuarded(route) &&
      !isPublic(route) &&
      (changesState(route) || route.endpoint.method === 'post'),
  );
  const worst =
    exposed.find((route) => /passw|e-?mail|transfer|pay|profile|account/i.test(nameOf(route))) ??
    exposed[0];
  return worst ? [at(worst, 'missing-csrf-protection')] : [];
}

/** Rails and those who follow it sign in by creating a session. */
function isSignIn(route: FullRoute): boolean {
  const { handler, endpoint } = route;
  if (!handler?.signsIn || endpoint.method === 'get') return false;
  return (
    SIGNS_IN.test(nameOf(route)) ||
    (handler.name === 'create' && /sessions?_?controller/i.test(handler.path))
  );
}

function weakSignIn(routes: FullRoute[], { marks }: AppFacts): Placed[] {
  return routes.filter(isSignIn).flatMap(({ handler, guards }): Placed[] => {
    if (!handler) return [];
    const isThrottled = guards.has('throttle') || marks.includes('throttles');
    const unthrottled: Placed[] = isThrottled
      ? []
      : [{ rule: 'unthrottled-sign-in', path: handler.path, at: handler.at }];
    return handler.revealsUsers ? [...unthrottled, handler.revealsUsers] : unthrottled;
  });
}

const CHECKS = [
  missingAuthentication,
  missingRoleCheck,
  selfGrantedRole,
  missingOwnershipCheck,
  missingCsrfProtection,
  weakSignIn,
];

export function checkAccess(facts: AppFacts): Placed[] {
  const routes = routeTable(facts);
  return CHECKS.flatMap((check) => check(routes, facts));
}
