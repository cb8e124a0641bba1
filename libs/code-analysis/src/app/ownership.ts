// Records that a handler fetches by an id from the request, without asking whose they are.
import type { Run } from '../flow/run.js';
import { lastSegment, type Node, type Span, writtenName } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import { placed } from '../project/placing.js';
import type { Effect } from '../rules/effect.js';
import type { Step } from '../values/taint.js';
import type { Closure } from '../values/value.js';
import type { Lookup } from './facts.js';
import { withCallees, withoutDatabase } from './guards.js';

const CALLER =
  /current_?(user|account|team|tenant)|\b(req|request|ctx|g|locals|this) (user|auth)|session|principal|claims|identity|\bauth\b|\buser\b|owner|tenant|decoded|payload/i;
const IS_CALLER = /^(\$?current_?user|Current\.user|\$?(req|request|g|Auth|auth)\.user)$/i;
const OWNERSHIP = /user|owner|author|account|tenant|created_?by|member/i;
const AUTHORISES =
  /authori[sz]e(?!d_?keys)|permission|policy|\bcan(?!cel)|owner|access|belongs|admin|role/i;
const ONLY_SHOWS =
  /render|json|log|print|send|redirect|flash|url_for|_(path|url)$|template|response/i;
const IS_USER_ID = /(user|account|customer)s?[._]?id|\buid\b/i;

const isInside = (part: Span, whole: Span): boolean =>
  part.start >= whole.start && part.end <= whole.end;
const isMissing = (node: Node): boolean =>
  node.kind === 'literal' && typeof node.value !== 'string';
const onlyShows = (node: Node): boolean =>
  node.kind === 'call' && ONLY_SHOWS.test(lastSegment(writtenName(node)));

type AboutCaller = (words: string) => string;

/** The role of a user whom the request names says nothing about the caller. A token names the caller. */
export function withoutRolesOfOthers(body: Node, effects: Effect[]): AboutCaller {
  const lookups = effects.filter(
    ({ kind, taint }) => kind === 'lookup' && !/#|header|cookie|token/i.test(taint?.key ?? ''),
  );
  const fetches = (node: Node): boolean => lookups.some(({ at }) => isInside(at, node));
  const names = findAll(body, (node) => node.kind === 'assign' && fetches(node)).flatMap((node) =>
    node.kind === 'assign' ? wordsOf(node.target) : [],
  );
  return (words) =>
    words.replaceAll(/(\S+) (is_?)?admin\b/gi, (all, name: string) =>
      names.some((one) => lastWord(one) === name) ? name : all,
    );
}

const lastWord = (words: string): string => words.slice(words.lastIndexOf(' ') + 1);

/** Whether the caller's identity is compared with something, or goes into a query or a check. */
function asksWhose(node: Node, aboutCaller: AboutCaller): boolean {
  if (node.kind === 'binary' && /^([!=]=|in)$/.test(node.operator)) {
    const isSignInTest = node.operator === 'in' && node.left.kind === 'literal';
    const words = wordsOf(node);
    return (
      !isSignInTest &&
      ![node.left, node.right].some(isMissing) &&
      !/password/i.test(words) &&
      (OWNERSHIP.test(words) || AUTHORISES.test(words))
    );
  }
  if (node.kind === 'if') return AUTHORISES.test(aboutCaller(wordsOf(node.test)));
  if (node.kind !== 'call' || onlyShows(node)) return false;
  const name = writtenName(node);
  if (
    AUTHORISES.test(lastSegment(name)) ||
    /^(\$?current_?user|(req|request)\.user)\.\w+\./i.test(name)
  )
    return true;
  const given = withoutDatabase(node.args.map(({ value }) => wordsOf(value)).join(' '));
  const compares =
    /^(equals|contains|includes)$/i.test(lastSegment(name)) && OWNERSHIP.test(wordsOf(node));
  return compares || CALLER.test(given.replaceAll(/\bUser\b|params user\b/g, ''));
}

/** Such as `user = current_user`, and then `user.notes.find(id)`. */
function searchesCallersOwn(body: Node): boolean {
  const aliases = findAll(body, ({ kind }) => kind === 'assign').flatMap((node) =>
    node.kind === 'assign' && node.value && IS_CALLER.test(writtenName(node.value))
      ? writtenName(node.target)
      : [],
  );
  const isThroughAlias = (node: Node): boolean =>
    node.kind === 'call' && aliases.includes(writtenName(node).split('.').slice(0, -2).join('.'));
  return aliases.length > 0 && findAll(body, isThroughAlias).length > 0;
}

function isOwnerChecked(run: Run, closure: Closure, lookups: Effect[]): boolean {
  const { body } = closure.node;
  if (searchesCallersOwn(body)) return true;
  const aboutCaller = withoutRolesOfOthers(body, lookups);
  const shown = findAll(body, onlyShows);
  const isReply = (node: Node): boolean =>
    node.kind === 'call' &&
    !/find|get|query|where/i.test(writtenName(node)) &&
    shown.some((one) => isInside(node, one));
  if (findAll(body, (node) => asksWhose(node, aboutCaller)).some((node) => !isReply(node)))
    return true;
  return withCallees(run, closure, 2)
    .slice(1)
    .filter(({ node }) => !/current_?user/i.test(node.name))
    .some(({ node }) =>
      /current_?user|principal|authori[sz]e|permission|forbidden|\b403\b/i.test(wordsOf(node)),
    );
}

/** The last place in the handler that the id passes, which is where the check belongs. */
function lastStepIn(handler: Span, trail: Step | undefined): Span | undefined {
  return trail && (isInside(trail.at, handler) ? trail.at : lastStepIn(handler, trail.previous));
}

export function uncheckedLookups(run: Run, closure: Closure, effects: Effect[]): Lookup[] {
  const lookups = effects.filter((effect) => effect.kind === 'lookup');
  if (lookups.length === 0 || isOwnerChecked(run, closure, lookups)) return [];
  const scoped = new Set(
    effects.flatMap((effect) => (effect.kind === 'owned' ? effect.model : [])),
  );
  return lookups.flatMap(({ at, taint, model }) => {
    const call = isInside(at, closure.node) ? undefined : lastStepIn(closure.node, taint?.trail);
    // An id that never passes through the handler is not the one that its route names.
    if (!call && !isInside(at, closure.node)) return [];
    const match = placed(run.project, {
      rule: 'missing-ownership-check',
      at: call ?? at,
      taint,
      sink: call && at,
    });
    return match && !scoped.has(model)
      ? [{ model, match, isOfUser: IS_USER_ID.test(taint?.key ?? '') }]
      : [];
  });
}
