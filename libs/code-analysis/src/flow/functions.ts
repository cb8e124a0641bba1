// Following a call into a function's body, and analysing a function on its own.
import type { FunctionNode } from '../ir/ir.js';
import type { RuleId } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { isKnownSource, NO_FACTS, rootKey } from '../values/taint.js';
import { type ClassInfo, CLEAN, type Closure, listOf, Scope, type Value } from '../values/value.js';
import { bind, writeBack } from './access.js';
import { findMember } from './classes.js';
import { leave } from './control.js';
import { asBuiltElsewhere, forgetChangeable } from './definitions.js';
import { unknownArgument } from './parameters.js';
import type { Call, Exit, Frame, Run } from './run.js';

const MAX_CALL_DEPTH = 6;
export const SUMMARY_STEPS = 400_000;

const sizeOf = ({ start, end }: FunctionNode): number => end - start;

export interface Invocation {
  closure: Closure;
  /** By parameter. One that is missing takes its default. */
  args: (Value | undefined)[];
  self?: Value;
}

export interface Result {
  value: Value;
  /** The object that it was called on and its parameters, as they were when it ended. */
  self?: Value;
  args: (Value | undefined)[];
}

function enter(run: Run, { closure, args, self }: Invocation, frame: Partial<Frame>): Scope {
  const { node } = closure;
  const scope = new Scope(closure.scope);
  const unit = run.project.unitAt(node) ?? run.frame.unit;
  run.frame = { unit, scope, closure, caller: run.frame, depth: 0, ...frame };
  if (self) run.store.set(scope.own('this'), self);
  if (self && node.self) scope.cells.set(node.self, scope.own('this'));
  for (const [index, { target, initial, type }] of node.parameters.entries()) {
    const value = args[index] ?? (initial ? run.evaluate(initial) : CLEAN);
    bind(run, target, value, node, true, type);
  }
  return scope;
}

function runBody(run: Run, { body, yieldsBody }: FunctionNode): void {
  const value = run.evaluate(body);
  const last = body.kind === 'block' ? (body.body.at(-1) ?? body) : body;
  if (run.store.isLive) leave(run, yieldsBody ? value : CLEAN, last);
}

export function invoke(run: Run, invocation: Invocation, isCallback = false): Result {
  const { store, frame: caller } = run;
  const returns: Exit = { mark: store.mark(), outcomes: [] };
  const scope = enter(run, invocation, { returns, depth: caller.depth + (isCallback ? 0 : 1) });
  run.followed.add(invocation.closure.node);
  runBody(run, invocation.closure.node);
  run.frame = caller;
  store.undo(returns.mark);
  const value = store.merge(returns.outcomes);
  // A function that only throws is often a stub, overridden elsewhere.
  store.isLive = true;
  const args = invocation.closure.node.parameters.map(({ target }) =>
    target.kind === 'name' ? scope.cells.get(target.name)?.value : undefined,
  );
  return { value, self: scope.cells.get('this')?.value, args };
}

/** Data from a known source is followed further than the rest. Either way the cost is bounded. */
export function mayInline(run: Run, { closure: { node }, args, self }: Invocation): boolean {
  if (run.project.unitAt(node) !== run.frame.unit) return false;
  for (let frame: Frame | undefined = run.frame; frame; frame = frame.caller) {
    if (frame.closure?.node === node) return false;
  }
  const budgetKind = [...args, self].some((one) => one?.taints.some(isKnownSource))
    ? 'knownSource'
    : 'any';
  if (run.frame.depth >= MAX_CALL_DEPTH || run.inliningBudget[budgetKind] < sizeOf(node))
    return false;
  run.inliningBudget[budgetKind] -= sizeOf(node);
  return true;
}

function overloadFor(closure: Closure, count: number): Closure {
  for (let one: Closure | undefined = closure; one; one = one.overload) {
    if (one.node.parameters.length === count) return one;
  }
  return closure;
}

function argumentsFor(
  { node }: Closure,
  { args, named, node: { args: given } }: Call,
): (Value | undefined)[] {
  const spread = given.at(-1)?.value.kind === 'spread' ? args.at(-1) : undefined;
  return node.parameters.map(({ target, rest }, index) => {
    if (rest) return listOf([...args.slice(index), ...named.values()]);
    return (target.kind === 'name' ? named.get(target.name) : undefined) ?? args[index] ?? spread;
  });
}

/** Values are copies here, so what a helper did to an object is copied back to its caller. */
export function copyBack(call: Call, { node }: Closure, result: Result): void {
  for (const [index, { rest }] of node.parameters.entries()) {
    const [given, before, after] = [call.node.args[index], call.args[index], result.args[index]];
    const isChanged = after?.fields !== before?.fields || after?.items !== before?.items;
    const isObject = before?.items ?? before?.fields ?? before?.type;
    if (given && !given.name && !rest && after && isObject && isChanged)
      writeBack(call.run, given.value, after);
  }
}

export function invocationOf(call: Call, target: Closure, self?: Value): Invocation {
  const closure = overloadFor(target, call.args.length + call.named.size);
  return { closure, args: argumentsFor(closure, call), self };
}

export function constructorOf(run: Run, type: ClassInfo): Closure | undefined {
  return (findMember(run, type, 'constructor') ?? findMember(run, type, '__init__'))?.value
    ?.closure;
}

const instances = new WeakMap<ClassInfo, Value>();

/** The object that a method is called on, with the fields that its constructor sets. */
export function instanceOf(run: Run, type: ClassInfo): Value {
  const known = instances.get(type);
  if (known) return known;
  const blank: Value = { taints: [], type, path: 'this' };
  instances.set(type, blank);
  const closure = constructorOf(run, type);
  let built = blank;
  if (closure) {
    const args = closure.node.parameters.map((_, index) =>
      unknownArgument(run, closure.node, index, 'parameter'),
    );
    run.store.branch(() => (built = invoke(run, { closure, args, self: blank }).self ?? blank));
  }
  const instance = asBuiltElsewhere(run, built);
  instances.set(type, instance);
  return instance;
}

const NEEDS_ONE_CHECK = new Set<RuleId>([
  'path-traversal',
  'archive-traversal',
  'ssrf',
  'model-output-path',
  'model-output-request',
]);

/** A path or an address is checked once, where it comes in, however many helpers then use it. */
function oncePerInput(matches: Match[], start: FunctionNode): Match[] {
  const seen = new Set<string>();
  const lastFirst = matches.toReversed().filter(({ rule, taint, at, isWeak }) => {
    if (!taint || isWeak || !NEEDS_ONE_CHECK.has(rule)) return true;
    const input = `${rule} ${rootKey(taint.key)}`;
    const isRepeated = seen.has(input) && (at.start < start.start || at.end > start.end);
    seen.add(input);
    return !isRepeated;
  });
  return lastFirst.reverse();
}

function analyseAlone(run: Run, closure: Closure): void {
  const { node, owner } = closure;
  const { frame } = run;
  run.inliningBudget = { any: 1500 + sizeOf(node), knownSource: 8000 + 4 * sizeOf(node) };
  run.shared.summarySteps = SUMMARY_STEPS;
  const [earlierEffects, earlierMatches] = [run.effects.length, run.matches.length];
  run.store.branch(() => {
    run.store.facts = NO_FACTS;
    const self = owner && instanceOf(run, owner);
    const origin = node.name === '' && !run.isJavaScript ? 'unknown' : 'parameter';
    const args = node.parameters.map((_, index) => unknownArgument(run, node, index, origin));
    const scope = enter(run, { closure, args, self }, { caller: undefined });
    for (const decorator of node.decorators) run.evaluate(decorator);
    runBody(run, node);
    analysePending(run, scope);
    run.frame = frame;
    const effects = run.effects.slice(earlierEffects);
    const readers = effects.flatMap(({ kind, at }) => (kind === 'hand over' ? at : []));
    const matches = oncePerInput(run.matches.splice(earlierMatches), node);
    for (const match of matches) run.matches.push({ within: node, readers, ...match });
    run.observer?.analysed(run, closure, effects);
    return CLEAN;
  });
}

/** Analyses the functions defined in `scope`. A private one that was called is known in full. */
export function analysePending(run: Run, scope: Scope): void {
  const { pending } = run;
  if (pending.length === 0) return;
  run.pending = [];
  run.store.isLive = true;
  forgetChangeable(run, scope);
  const isInternal = ({ node }: Closure): boolean =>
    (node.isPrivate === true || node.name === '') && !run.isEntry(node);
  for (const closure of pending) if (!isInternal(closure)) analyseAlone(run, closure);
  for (const closure of pending) {
    if (isInternal(closure) && !run.followed.has(closure.node)) analyseAlone(run, closure);
  }
}
