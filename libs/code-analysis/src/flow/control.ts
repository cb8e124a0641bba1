import type { Node, NodeOf } from '../ir/ir.js';
import { anyElement } from '../values/contents.js';
import type { Outcome } from '../values/store.js';
import { bothFacts, sharedFacts, union } from '../values/taint.js';
import { carrying, CLEAN, join, listOf, truthOf, type Value } from '../values/value.js';
import { bind, fromSource } from './access.js';
import { equality } from './guards.js';
import type { Exit, Run } from './run.js';
import { checkReturned } from './sinks.js';

/** Follows the path on which `test` came out as `truth`, if there is one. */
function assuming(run: Run, test: Value, truth: boolean, follow: () => Value): Outcome[] {
  if (truthOf(test) === !truth) return [];
  return run.store.branch(() => {
    run.store.facts = bothFacts(run.store.facts, truth ? test.ifTrue : test.ifFalse);
    return follow();
  });
}

export function runIf(run: Run, node: NodeOf<'if'>): Value {
  const test = run.evaluate(node.test);
  if (!run.store.isLive) return CLEAN;
  return run.store.merge([
    ...assuming(run, test, true, () => run.evaluate(node.then)),
    ...assuming(run, test, false, () => (node.otherwise ? run.evaluate(node.otherwise) : CLEAN)),
  ]);
}

export function runLogical(run: Run, node: NodeOf<'binary'>): Value {
  const goesOn = node.operator === '&&';
  const left = run.evaluate(node.left);
  if (!run.store.isLive) return CLEAN;
  let right = CLEAN;
  const long = assuming(run, left, goesOn, () => (right = run.evaluate(node.right)));
  // What `a && b` gives when it stops at `a` is empty or false.
  const short = assuming(run, left, !goesOn, () => (goesOn ? { taints: [], truthy: false } : left));
  const value = run.store.merge([...long, ...short]);
  const [on, off] = goesOn ? (['ifTrue', 'ifFalse'] as const) : (['ifFalse', 'ifTrue'] as const);
  const afterBoth = bothFacts(left[on], right[off]);
  const either = short.length === 0 ? afterBoth : sharedFacts(left[off], afterBoth);
  return {
    ...value,
    [on]: bothFacts(left[on], right[on]),
    [off]: long.length ? either : left[off],
  };
}

function withExits(run: Run, kinds: ('breaks' | 'continues')[], follow: () => Outcome[]): Value {
  const { frame, store } = run;
  const { breaks, continues } = frame;
  const exit: Exit = { mark: store.mark(), outcomes: [] };
  for (const kind of kinds) frame[kind] = exit;
  const outcomes = follow();
  Object.assign(frame, { breaks, continues });
  return store.merge([...outcomes, ...exit.outcomes]);
}

export function runSwitch(run: Run, node: NodeOf<'switch'>): Value {
  const subject = run.evaluate(node.subject);
  const { store } = run;
  const tests = node.cases.map((one) => one.tests.map((t) => equality(subject, run.evaluate(t))));
  const certain = tests.findIndex((options) => options.some((test) => truthOf(test) === true));
  const hasDefault = tests.some((options) => options.length === 0);
  const isBreakable = node.fallsThrough ?? run.language === 'go';

  return withExits(run, isBreakable ? ['breaks'] : [], () => {
    const ended: Outcome[] = certain >= 0 || hasDefault ? [] : store.branch(() => CLEAN);
    let falling: Outcome[] = [];
    for (const [index, { body }] of node.cases.entries()) {
      const options = certain >= 0 && certain !== index ? [] : (tests[index] ?? []);
      const entered = options.flatMap((test) => assuming(run, test, true, () => CLEAN));
      if (certain < 0 && tests[index]?.length === 0) entered.push(...store.branch(() => CLEAN));
      const ways = [...falling, ...entered];
      const runCase = (): Value => {
        store.merge(ways);
        return run.evaluate(body);
      };
      const outcomes = ways.length === 0 ? [] : store.branch(runCase);
      if (node.fallsThrough) falling = outcomes;
      else ended.push(...outcomes);
    }
    return [...ended, ...falling];
  });
}

/** What a loop's variables get. The keys of a record that the code wrote are its own, whatever the values are. */
function eachOf(run: Run, over: Value, target: Node): Value {
  const element = { ...anyElement(over), path: over.path };
  if (!over.fields || over.type) return element;
  const key = carrying(over.rest?.taints ?? []);
  if (run.language === 'php') return target.kind === 'list' ? listOf([key, element]) : element;
  return run.isJavaScript || run.language === 'py' ? key : element;
}

/** The body is followed once, as though it ran, and its effects may or may not have happened. */
export function runLoop(run: Run, node: NodeOf<'loop'>): Value {
  const { store } = run;
  const over = node.over && run.evaluate(node.over);
  const test = node.test ? run.evaluate(node.test) : CLEAN;
  if (!store.isLive) return CLEAN;
  let element = CLEAN;
  const passes = store.branch(() =>
    withExits(run, ['breaks', 'continues'], () =>
      assuming(run, test, true, () => {
        if (over && node.target) bind(run, node.target, eachOf(run, over, node.target), node, true);
        return (element = run.evaluate(node.body));
      }),
    ),
  );
  // A loop that checks every element has checked the collection, even an empty one.
  const facts = (over && passes[0]?.facts) ?? bothFacts(store.facts, test.ifFalse);
  store.merge([...passes, { changes: new Map(), facts, value: CLEAN }]);
  if (!node.collects) return CLEAN;
  const collected = { ...(passes[0]?.value ?? CLEAN), constant: undefined };
  return { ...listOf([], collected), ifTrue: element.ifTrue, ifFalse: element.ifFalse };
}

export function runTry(run: Run, node: NodeOf<'try'>): Value {
  const { store } = run;
  const mark = store.mark();
  run.thrown = undefined;
  const body = store.outcome(mark, run.evaluate(node.body));
  const ended = store.isLive ? [body] : [];
  const thrown = (run.thrown as Value | undefined) ?? CLEAN;
  store.undo(mark);
  for (const { target, body: handler } of node.handlers) {
    const follow = (): Value => {
      for (const [cell, value] of body.changes) {
        if (value) store.set(cell, cell.value ? join(cell.value, value) : value);
      }
      const taints = union(
        fromSource('error', 'an exception', target ?? node).taints,
        thrown.taints,
      );
      if (target) bind(run, target, { taints }, node, true);
      return run.evaluate(handler);
    };
    ended.push(...store.branch(follow));
  }
  const value = store.merge(ended.length > 0 ? ended : [body]);
  if (node.cleanup) run.evaluate(node.cleanup);
  store.isLive &&= ended.length > 0;
  return value;
}

/** Returning under a check passes on what it showed, so that a helper can serve as a check. */
export function leave(run: Run, value: Value, at: Node): void {
  const { store, frame } = run;
  checkReturned(run, value, at);
  const told = (own: Value['ifTrue']): Value['ifTrue'] => bothFacts(store.facts, own);
  const { returns } = frame;
  if (returns) {
    const hasNews = store.facts !== returns.mark.facts;
    const result = hasNews
      ? { ...value, ifTrue: told(value.ifTrue), ifFalse: told(value.ifFalse) }
      : value;
    returns.outcomes.push(store.outcome(returns.mark, result));
  }
  store.isLive = false;
}

export function runJump(run: Run, node: NodeOf<'jump'>): Value {
  const { store, frame } = run;
  const value = node.value ? run.evaluate(node.value) : CLEAN;
  if (!store.isLive) return CLEAN;
  if (node.how === 'throw') run.thrown = value;
  const exit = node.how === 'break' ? frame.breaks : frame.continues;
  if (node.how === 'return') leave(run, value, node);
  else if (node.how !== 'throw' && exit) exit.outcomes.push(store.outcome(exit.mark, CLEAN));
  else if (node.how !== 'throw') leave(run, CLEAN, node);
  store.isLive = false;
  return CLEAN;
}
