// What a piece of middleware, a decorator or a handler checks. Its code is read where the project has it.
import { peek } from '../flow/names.js';
import type { Run } from '../flow/run.js';
import { type Node, writtenName } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import type { Closure, Scope } from '../values/value.js';
import type { Guard } from './facts.js';

export const CHECKS_CALLER =
  /auth(?!or(?!i[sz]))|login_?required|logged_?in|signed_?in|jwt|protect(?!_from)|guard|require_?(user|admin|role|login)|is_?admin|admin_?(only|required)|staff_member|passes_test|permission|secured|roles?_?(allowed|required)|token_?required|current_?user|(verify|check|valid(ate)?)_?(token|user|role|admin|session)|principal|claims|api_?key|bearer/i;
const REFUSES =
  /\b40[13]\b|unauthori[sz]ed|unauthenticated|forbidden|PermissionDenied|AccessDenied|redirect\w* (\w+ )?\S*(log_?in|sign_?in)/i;
const CHECKS_ROLE =
  /admin|role|permission|polic(y|ies)|superuser|staff|privilege|\bcan\b|\bacl\b|abilit|scopes?\b|PreAuthorize|authorize_/i;
const THROTTLES = /limit|throttl|slow|brute/i;
const IS_OPEN =
  /AllowAnonymous|PermitAll|\bPublic\b|AllowAny\b|login_not_required|allow_unauthenticated|skip_before_(action|filter) \w*(auth|login|sign)(?!enticity)/;

/** Middleware that is known to let everyone through. */
const CHECKS_NOBODY =
  /upload|multer|json|pars|urlencoded|cors|helmet|compress|static|morgan|log(?!ged|in)|cache|session|cookie|csrf|csurf|limit|flash|favicon|override|passport.initialize|async|catch|wrap|valid|body|check|param|query|recover|gzip|HandlerFunc|as_view|bind|error|request_?id|real_?ip|timeout|swagger|docs?\b|\bweb\b|\bapi\b/i;

const MAX_CALLEES = 30;

/** The project's functions that a piece of code names. */
function functionsIn(run: Run, scope: Scope, code: Node): Closure[] {
  const references = findAll(code, ({ kind }) => kind === 'name' || kind === 'member');
  const distinct = new Map(references.map((node) => [writtenName(node), node]));
  return [...distinct.values()]
    .slice(0, 10 * MAX_CALLEES)
    .flatMap((node) => peek(run, scope, node)?.closure ?? [])
    .slice(0, MAX_CALLEES);
}

const called = new WeakMap<Closure, Closure[]>();

/** A function, and those that it calls, to this depth. */
export function withCallees(run: Run, closure: Closure, depth: number): Closure[] {
  if (depth === 0) return [closure];
  const direct = called.get(closure) ?? functionsIn(run, closure.scope, closure.node.body);
  called.set(closure, direct);
  return [...new Set([closure, ...direct.flatMap((one) => withCallees(run, one, depth - 1))])];
}

const refuses = (code: Closure[]): boolean => code.some(({ node }) => REFUSES.test(wordsOf(node)));

export function guardsNamed(words: string): Guard[] {
  const tests: [Guard, RegExp][] = [
    ['authentication', CHECKS_CALLER],
    ['role', CHECKS_ROLE],
    [
      'role',
      /Owner(ship)?(Guard|Only|Required)|(require|check|is|ensure)_?owner|owner_(required|only)/i,
    ],
    ['administrator', /admin|superuser|staff/i],
    ['throttle', THROTTLES],
    ['schema', /valid|celebrate|schema|\b(zod|joi|yup)/i],
    ['public', IS_OPEN],
  ];
  return tests.filter(([, sign]) => sign.test(words)).map(([guard]) => guard);
}

export function guardsOfCode(code: Closure[]): Guard[] {
  if (!refuses(code)) return [];
  const checksRole = code.some(({ node }) => CHECKS_ROLE.test(wordsOf(node)));
  return checksRole ? ['authentication', 'role'] : ['authentication'];
}

const ENDS_REQUEST = /redirect|\babort|\b4\d\d\b|Error\b|Exception\b/i;
const MAY_TURN_AWAY = new RegExp(
  `${ENDS_REQUEST.source}|status|send|passport|jwt|auth(?!or(?!i[sz]))|verif|Status`,
  'i',
);

const throws = (code: Node): boolean =>
  findAll(code, (one) => one.kind === 'jump' && one.how === 'throw').length > 0;

/** Middleware that tests who is calling and may end the request is a guard, whatever it answers. */
export function guardsOfMiddleware(code: Closure[]): Guard[] {
  const turnsAway = (node: Node): boolean =>
    node.kind === 'if' &&
    /user|session|auth(?!or(?!i[sz]))|token|admin|role|logged/i.test(wordsOf(node.test)) &&
    (ENDS_REQUEST.test(wordsOf(node)) || throws(node));
  const [first] = code;
  const isGuard = first !== undefined && findAll(first.node, turnsAway).length > 0;
  return isGuard
    ? ['authentication', ...guardsNamed(wordsOf(first.node)).filter((guard) => guard === 'role')]
    : guardsOfCode(code);
}

/** `isMiddleware` says that the code runs before a handler, and so may be a guard even if it cannot be read. */
export function guardsOf(run: Run, scope: Scope, node: Node, isMiddleware: boolean): Guard[] {
  if (node.kind === 'list')
    return node.items.flatMap((item) => guardsOf(run, scope, item, isMiddleware));
  if (node.kind === 'function') return guardsOfMiddleware(withCallees(run, { node, scope }, 2));
  const code = functionsIn(run, scope, node).flatMap((one) => withCallees(run, one, 2));
  const words = wordsOf(node);
  // Code that was read, and neither turns anyone away nor hands the request to a library that may, is no guard.
  const isIdle =
    isMiddleware &&
    code.length > 0 &&
    !code.some(({ node: one }) => MAY_TURN_AWAY.test(wordsOf(one)) || throws(one));
  const named = guardsNamed(words).filter((guard) => !isIdle || guard !== 'authentication');
  const guards = [...named, ...guardsOfMiddleware(code)];
  const isUnread =
    isMiddleware &&
    code.length === 0 &&
    guards.every((guard) => guard === 'schema') &&
    node.kind !== 'literal' &&
    node.kind !== 'record' &&
    !CHECKS_NOBODY.test(words);
  return isUnread ? [...guards, 'authentication', 'role'] : guards;
}

/** A database's session is not a user's. */
export function withoutDatabase(words: string): string {
  return words.replaceAll(
    /db session|\b(Async)?Session\b|session (add|commit|query|exec\w*|delete|rollback|refresh)\b/g,
    '',
  );
}
