// Following a call into a function of the same file, and analysing a function on its own.
import type { FunctionNode } from '../ir/ir.js';
import { isKnownSource, NO_FACTS } from '../values/taint.js';
import { type ClassInfo, CLEAN, type Closure, listOf, Scope, type Value } from '../values/value.js';
import { bind, findMember, writeBack } from './access.js';
import { leave } from './control.js';
import { asBuiltElsewhere, forgetChangeable } from './definitions.js';
import { unknownArgument } from './parameters.js';
import type { Call, Exit, Frame, Run } from './run.js';

const MAX_CALL_DEPTH = 6;

const sizeOf = ({ start, end }: FunctionNode): number => end - start;

interface Invocation {
  closure: Closure;
  /** By parameter. One that is missing takes its default. */
  args: (Value | undefined)[];
  self?: Value;
}

interface Result {
  value: Value;
  /** The function's variables when it ended. */
  scope: Scope;
}

function enter(run: Run, { closure, args, self }: Invocation, frame: Partial<Frame>): Scope {
  const { node } = closure;
  const scope = new Scope(closure.scope);
  run.frame = { scope, closure, caller: run.frame, depth: 0, ...frame };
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
  return { value, scope };
}

/** Data from a known source is followed further than the rest. Either way the cost is bounded. */
function mayFollow(run: Run, { node }: Closure, args: Value[]): boolean {
  for (let frame: Frame | undefined = run.frame; frame; frame = frame.caller) {
    if (frame.closure?.node === node) return false;
  }
  const budgetKind = args.some(({ taints }) => taints.some(isKnownSource)) ? 'knownSource' : 'any';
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
function copyBack(call: Call, { node }: Closure, scope: Scope): void {
  for (const [index, { target, rest }] of node.parameters.entries()) {
    const [given, before] = [call.node.args[index], call.args[index]];
    const after = target.kind === 'name' ? scope.cells.get(target.name)?.value : undefined;
    const isChanged = after?.fields !== before?.fields || after?.items !== before?.items;
    const isObject = before?.items ?? before?.fields ?? before?.type;
    if (given && !given.name && !rest && after && isObject && isChanged)
      writeBack(call.run, given.value, after);
  }
}

export function follow(
  call: Call,
  target: Closure,
  self?: Value,
): (Result & { self?: Value }) | undefined {
  const { run, args, named } = call;
  const closure = overloadFor(target, args.length + named.size);
  if (!mayFollow(run, closure, [...args, ...named.values(), self ?? CLEAN])) return undefined;
  const result = invoke(run, { closure, args: argumentsFor(closure, call), self });
  copyBack(call, closure, result.scope);
  return { ...result, self: result.scope.cells.get('this')?.value };
}

export function constructorOf(run: Run, type: ClassInfo): Closure | undefined {
  return (findMember(run, type, 'constructor') ?? findMember(run, type, '__init__'))?.closure;
}

const instances = new WeakMap<ClassInfo, Value>();

/** The object that a method is called on, with the fields that its constructor sets. */
function instanceOf(run: Run, type: ClassInfo): Value {
  const known = instances.get(type);
  if (known) return known;
  const blank: Value = { taints: [], type, path: 'this' };
  const closure = constructorOf(run, type);
  let built = blank;
  if (closure) {
    const args = closure.node.parameters.map((_, index) =>
      unknownArgument(run, closure.node, index, 'parameter'),
    );
    run.store.branch(
      () => (built = invoke(run, { closure, args, self: blank }).scope.own('this').value ?? blank),
    );
  }
  const instance = asBuiltElsewhere(run, built);
  instances.set(type, instance);
  return instance;
}

function analyseAlone(run: Run, closure: Closure): void {
  const { node, owner } = closure;
  const { frame } = run;
  run.inliningBudget = { any: 1500 + sizeOf(node), knownSource: 8000 + 4 * sizeOf(node) };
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
    (node.isPrivate === true || node.name === '') && !run.routes.has(node);
  for (const closure of pending) if (!isInternal(closure)) analyseAlone(run, closure);
  for (const closure of pending) {
    if (isInternal(closure) && !run.followed.has(closure.node)) analyseAlone(run, closure);
  }
}
