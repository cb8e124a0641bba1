// What a function that answers a request checks and does.
import { findMember, typeOf } from '../flow/classes.js';
import type { Run } from '../flow/run.js';
import type { Placed } from '../findings/placed.js';
import { type FunctionNode, type Node, stringOf, writtenName } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import { placed, placeId } from '../project/placing.js';
import type { Unit } from '../project/unit.js';
import type { Effect } from '../rules/effect.js';
import type { Closure } from '../values/value.js';
import { attributeWords, classWords } from './controllers.js';
import type { Guard, Handler } from './facts.js';
import {
  CHECKS_CALLER,
  guardsNamed,
  guardsOf,
  guardsOfCode,
  withCallees,
  withoutDatabase,
} from './guards.js';
import { uncheckedLookups, withoutRolesOfOthers } from './ownership.js';

const TAKES_REQUEST = /^\$?_?(req|request|ctx|context|c)$|Request$|Context$|Ctx$/;
const READS_CALLER = /session|\b(req|request|ctx|g|locals) (user|auth)|\b40[13]\b|\bUser Identity/i;

export function mayHandleRequests({ parameters }: FunctionNode): boolean {
  return parameters
    .slice(0, 2)
    .some(
      ({ target, type = '' }) =>
        TAKES_REQUEST.test(type) || TAKES_REQUEST.test(writtenName(target)),
    );
}

/** In Rust, a parameter whose type the project makes from the request may refuse that request. */
function takesRequestGuard(run: Run, { node, scope }: Closure): boolean {
  return node.parameters.some(({ type: name = '' }) => {
    const type =
      run.language === 'rs'
        ? typeOf(run, { taints: [], declared: { name, scope, at: node } })
        : undefined;
    const made =
      type &&
      (findMember(run, type, 'from_request') ?? findMember(run, type, 'from_request_parts'));
    return (
      made?.value?.closure !== undefined &&
      /auth|token|session|cookie|user|Headers/i.test(wordsOf(made.value.closure.node))
    );
  });
}

function refusesAllButAdministrators(node: Node): boolean {
  return (
    node.kind === 'if' &&
    node.test.kind === 'not' &&
    /is_?(admin|superuser|staff)\w*$/i.test(writtenName(node.test.operand))
  );
}

/** What stands around a handler: its decorators, its class and what the framework hands to it. */
function guardsAround(run: Run, closure: Closure): Guard[] {
  const { node, scope, owner } = closure;
  const marker = run.routeOf(node)?.marker;
  const supplied = node.parameters.flatMap(({ initial, decorators = [] }) => [
    ...decorators,
    ...(initial ? [initial] : []),
  ]);
  const options =
    marker?.kind === 'call'
      ? marker.args.filter(({ name }) => name === 'dependencies').map(({ value }) => value)
      : [];
  const around = [...node.decorators.filter((one) => one !== marker), ...supplied, ...options];
  const types = node.parameters.map(({ type }) => type).join(' ');
  return [
    ...around.flatMap((one) => guardsOf(run, scope, one, false)),
    ...guardsNamed(attributeWords(run, scope, node.decorators)),
    ...guardsNamed(
      `${types} ${run.routeOf(node)?.guards ?? ''} ${owner ? classWords(run, owner, node.name) : ''}`,
    ),
    ...(takesRequestGuard(run, closure) ? (['authentication', 'role'] as const) : []),
  ];
}

function guardsInside(run: Run, closure: Closure, effects: Effect[]): Guard[] {
  const { node } = closure;
  const aboutCaller = withoutRolesOfOthers(node.body, effects);
  // A session that the framework hands to a function is the database's.
  const takesSession =
    run.language === 'py' &&
    node.parameters.some(({ target }) => writtenName(target) === 'session');
  const body = withoutDatabase(aboutCaller(wordsOf(node.body))).replaceAll(
    takesSession ? /\bsession\b/g : /$^/g,
    '',
  );
  // A role counts where it is tested or handed to a check, not where a page or a field is named after it.
  const deciding = findAll(
    node.body,
    (one) => one.kind === 'if' || (one.kind === 'call' && one.args.length < 4),
  );
  const tests = deciding
    .map((one) => (one.kind === 'if' ? wordsOf(one.test) : writtenName(one)))
    .join(' ');
  const checksItself = CHECKS_CALLER.test(body) || READS_CALLER.test(body);
  const roles = guardsNamed(aboutCaller(tests)).filter((one) => one === 'role' && checksItself);
  const isForAdministrators = roles.length > 0 && deciding.some(refusesAllButAdministrators);
  return [
    ...guardsOfCode(withCallees(run, closure, 2)),
    ...(isForAdministrators ? ['administrator' as const] : []),
    ...(checksItself ? ['authentication' as const] : []),
    ...roles,
  ];
}

const NO_SUCH_USER =
  /\b(user(name)?|account|e-?mail)\b.{0,30}(not (found|exist|regist)|n't exist|unknown)|(invalid|incorrect|unknown|no such|wrong) (user(name)?|e-?mail|account)\W*$/i;
const WRONG_PASSWORD =
  /(wrong|invalid|incorrect|bad) password|^password.{0,15}(wrong|incorrect|invalid|not (correct|match))/i;

function revealingMessage(run: Run, code: Closure[]): Placed | undefined {
  const saying = (pattern: RegExp): Node[] =>
    code.flatMap(({ node }) => findAll(node, (one) => pattern.test(stringOf(one) ?? '')));
  const [at] = saying(NO_SUCH_USER).filter((one) => !/password/i.test(stringOf(one) ?? ''));
  return at && saying(WRONG_PASSWORD).length > 0
    ? placed(run.project, { rule: 'user-enumeration', at })
    : undefined;
}

const RIGHTS = /^((is_)?(admin|administrator|super_?user|staff)|(user_)?role|access_level)$/;

function roleGrant(run: Run, effects: Effect[]): Placed | undefined {
  const grant = effects.find(
    (effect) =>
      effect.kind === 'store' && /^(user|account)$/.test(effect.model) && RIGHTS.test(effect.field),
  );
  return (
    grant && placed(run.project, { rule: 'mass-assignment', at: grant.at, taint: grant.taint })
  );
}

export function handlerOf(run: Run, unit: Unit, closure: Closure, effects: Effect[]): Handler {
  const { node } = closure;
  const nearby = withCallees(run, closure, 1);
  const signsIn = nearby.some((one) => /passw(or)?d/i.test(wordsOf(one.node)));
  const header = { start: node.start, end: node.parameters.at(-1)?.target.end ?? node.start + 1 };
  return {
    id: placeId(run.project, node.start),
    name: node.name,
    path: unit.path,
    at: unit.inFile(header),
    guards: [...new Set([...guardsAround(run, closure), ...guardsInside(run, closure, effects)])],
    writes: effects.some(({ kind }) => kind === 'write'),
    signsIn,
    revealsUsers: signsIn ? revealingMessage(run, nearby) : undefined,
    lookups: uncheckedLookups(run, closure, effects),
    grantsRole: roleGrant(run, effects),
  };
}
