// A call into another file is answered by a summary of the function: what it returns, what it checks
// and which sinks it reaches. Summaries are kept, so a function is not run again for each caller.
import { isKnownSource, NO_FACTS } from '../values/taint.js';
import { isSqlStatement } from '../values/contexts.js';
import { CLEAN, type Closure, textOf, type Value } from '../values/value.js';
import { isData } from './access.js';
import { type Invocation, invoke, type Result } from './functions.js';
import { exactInputs, generalInputs, type Inputs, type Summary } from './inputs.js';
import { type Call, OutOfSteps, REACH, Run } from './run.js';

const MAX_SUMMARIES_OF_A_FUNCTION = 64;
const MAX_EFFECTS = 60;
const SHORT_FUNCTION = 600;

const summaries = new WeakMap<Closure, Map<string, Summary | undefined>>();

function distinct<T extends { at: { start: number } }>(
  items: T[],
  keyOf: (item: T) => string,
): T[] {
  return [...new Map(items.map((item) => [`${item.at.start} ${keyOf(item)}`, item])).values()];
}

function summarise(caller: Run, invocation: Invocation, reach: number): Summary | undefined {
  const { node } = invocation.closure;
  const run = new Run(caller.shared, caller.frame.unit, reach, [...caller.waiting, node]);
  const { store } = run;
  const [start, steps] = [store.mark(), (run.stepsLeft = 50_000 + 10 * (node.end - node.start))];
  run.inliningBudget = { any: 1500, knownSource: 12_000 };
  try {
    const result = invoke(run, invocation);
    // The rest are found when the function's own file is analysed.
    const matches = run.matches.filter(({ taint }) => taint && isKnownSource(taint));
    const effects = distinct(run.effects, (one) =>
      JSON.stringify({ ...one, taint: one.taint?.key }),
    );
    return {
      ...result,
      facts: store.facts,
      matches: distinct(matches, ({ rule, taint }) => `${rule} ${taint?.key}`),
      effects: effects.slice(0, MAX_EFFECTS),
    };
  } catch (error) {
    if (error instanceof OutOfSteps) return undefined;
    throw error;
  } finally {
    store.undo({ ...start, facts: NO_FACTS });
    caller.shared.summarySteps -= steps - run.stepsLeft;
  }
}

function summaryFor(run: Run, { invocation, key }: Inputs, reach: number): Summary | undefined {
  const known = summaries.get(invocation.closure) ?? new Map<string, Summary | undefined>();
  const name = `${reach} ${key}`;
  if (known.has(name)) return known.get(name);
  if (run.shared.summarySteps < 0) return undefined;
  const summary = summarise(run, invocation, reach);
  if (known.size < MAX_SUMMARIES_OF_A_FUNCTION)
    summaries.set(invocation.closure, known.set(name, summary));
  return summary;
}

const holdsAttackersData = (value: Value | undefined): boolean =>
  value?.taints.some((one) => isKnownSource(one) || one.origin === 'request object') === true;

/** A subclass may override the function, so that it always says yes or no decides no branch. */
function undecided(value: Value): Value {
  return typeof value.constant === 'string'
    ? value
    : { ...value, constant: undefined, truthy: undefined };
}

/** `isConstructor` keeps the arguments as they are, since the new object is made of them. */
export function applySummary(
  call: Call,
  given: Invocation,
  isConstructor: boolean,
): Result | undefined {
  const { run } = call;
  const { node } = given.closure;
  // Checks and cleaners are short, and are read however far the data has come.
  const isShort =
    node.end - node.start < SHORT_FUNCTION && run.waiting.length < 2 * REACH.knownSource;
  if ((run.reach === 0 && !isShort) || run.waiting.includes(node)) return undefined;
  const isAttacked = [...given.args, given.self].some(holdsAttackersData);
  // What a wrapper of the database gives depends on its statement.
  const isQuery = call.args.some((one) => isSqlStatement(textOf(one)));
  const isExact = isAttacked || isQuery || isConstructor || isData(given.self ?? CLEAN);
  const inputs = isExact ? exactInputs(call, given) : generalInputs(call, given);
  const summary = summaryFor(
    run,
    inputs,
    Math.max(Math.min(run.reach, isAttacked ? Infinity : REACH.any) - 1, 0),
  );
  if (!summary) return undefined;
  if (isAttacked) run.effects.push({ kind: 'hand over', at: { start: node.start, end: node.end } });
  const result = inputs.apply(summary);
  return { ...result, value: undecided(result.value) };
}
