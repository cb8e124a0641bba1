// Missing authentication and authorisation checks. A check may be in another file, so these rules
// report only when the file itself gives a reason to expect one.
import { type FunctionNode, lastSegment, type Node, writtenName } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import type { Route } from '../routes/routes.js';
import type { Match } from '../rules/match.js';

const CHECKS_CALLER =
  /auth(?!or\b)|login_required|logged_?in|jwt|protect|guard|require_?(user|admin|role|login)|is_?admin|admin_?(only|required)|permission|secured|roles?_?(allowed|required)|current_?user|(verify|check)_?(token|user|role|admin)|session|principal|claims|req(uest)? user\b|api_?key|bearer|\b40[13]\b/i;
const USES_CALLER =
  /current_?user|\b(req|request|ctx|g|locals) (user|auth)|session|principal|claims|owner|user_?id|\bUser Identity|authoriz|permission|policy|\bcan\b|\bauth\b|admin|role|tenant/i;
const IS_PUBLIC =
  /log_?in|log_?out|sign_?(in|up)|register|webhook|callback|health|public|forgot|reset|contact|subscribe|token|AllowAnonymous|PermitAll/i;
const FINDS_BY_ID =
  /^(find(ById\w*|ByPk|Unique|One|OrFail|Async)?|get_or_404|get_object_or_404|deleteById|destroy)$/;

const ADDS_MIDDLEWARE =
  /^(use|layer|wrap|add_middleware|APIRouter|group|middleware|RequireAuthorization|addHook)$/i;

function isMiddleware(node: Node): boolean {
  if (node.kind === 'call') return ADDS_MIDDLEWARE.test(lastSegment(writtenName(node)));
  const decorators = node.kind === 'function' ? node.decorators : [];
  return decorators.some((one) => /before_request|middleware/.test(writtenName(one)));
}

/** Middleware that only loads a session checks nobody. */
function hasBlanketCheck(program: Node): boolean {
  return findAll(program, isMiddleware).some((node) =>
    CHECKS_CALLER.test(wordsOf(node).replaceAll(/session/gi, '')),
  );
}

function hasOwnCheck(handler: FunctionNode, { guards }: Route): boolean {
  const types = handler.parameters.map(({ type, decorators = [] }) =>
    [type, ...decorators.map(wordsOf)].join(' '),
  );
  const words = `${guards} ${types.join(' ')} ${wordsOf(handler)}`;
  // A database's session is not a user's.
  return CHECKS_CALLER.test(words.replaceAll(/db session|\bSession\b/g, ''));
}

function lookupByForeignId(handler: FunctionNode, route: Route): Node | undefined {
  const words = `${route.guards.replace(/auth\w*|current_?user/gi, '')} ${wordsOf(handler.body)}`;
  if (USES_CALLER.test(words) || /admin/i.test(route.path)) return undefined;
  return findAll(handler.body, (node) => {
    if (node.kind !== 'call') return false;
    const given = node.args.map(({ value }) => wordsOf(value)).join(' ');
    const isLookup =
      FINDS_BY_ID.test(lastSegment(writtenName(node))) ||
      /(query|objects)\.get$/.test(writtenName(node)) ||
      /\bwhere id ?=/i.test(given);
    return isLookup && /(\b|_)(id|pk)\b|Id\b/.test(given);
  })[0];
}

export function checkAccessControl(program: Node, routes: Map<FunctionNode, Route>): Match[] {
  const http = [...routes].filter(([, { method }]) => method !== 'tool');
  if (http.length === 0) return [];
  const isBlanket = hasBlanketCheck(program);
  const isGuarded = ([handler, route]: [FunctionNode, Route]): boolean =>
    isBlanket || hasOwnCheck(handler, route);
  const othersAreGuarded = http.some(isGuarded);

  return http.flatMap(([handler, route]): Match[] => {
    if (IS_PUBLIC.test(`${route.path} ${handler.name} ${route.guards}`)) return [];
    if (isGuarded([handler, route])) {
      const lookup = lookupByForeignId(handler, route);
      return lookup ? [{ rule: 'missing-ownership-check', at: lookup }] : [];
    }
    const changes = !['get', 'any'].includes(route.method);
    const isSensitive =
      /\badmin\b/i.test(route.path) ||
      (changes && othersAreGuarded) ||
      (route.method === 'delete' && /user|account/i.test(route.path));
    return isSensitive ? [{ rule: 'missing-authentication', at: route.at }] : [];
  });
}
