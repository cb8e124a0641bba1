import { anyElement } from '../values/contents.js';
import {
  carrying,
  CLEAN,
  type Closure,
  listOf,
  settle,
  taintsOf,
  type Value,
} from '../values/value.js';
import { invoke } from './functions.js';
import { unknownArgument } from './parameters.js';
import type { Call } from './run.js';

const MAPS = /^(map|flatmap|flat_map|collect|select|array_map|and_then|map!)$/;
const TESTS = /^(some|every|any\??|all\??|anymatch|allmatch)$/;
const FILTERS = /^(filter|find|where|array_filter|detect)$/;
const PASSES_ELEMENTS =
  /^(foreach|for_each|each\w*|filter|find|where|reject|reduce|tap|ifpresent|array_filter|open|on)$/;

function runCallback(
  call: Call,
  closure: Closure,
  element: Value | undefined,
  rows?: Value,
): Value {
  const { run } = call;
  const { node } = closure;
  const args = node.parameters.map((_, index) => {
    const isGiven = element && (index === 0 || run.language === 'rb' || call.name === 'reduce');
    if (index > 0 && call.name.endsWith('with_index')) return CLEAN;
    // Node's callbacks get an error first, and then the result.
    if (rows && index === 1) return rows;
    return isGiven ? element : unknownArgument(run, node, index, 'unknown');
  });
  let result = CLEAN;
  const ran = run.store.branch(() => (result = invoke(run, { closure, args }, true).value));
  // As after a loop, what was checked of each element holds for the collection.
  const facts = (element && ran[0]?.facts) ?? run.store.facts;
  run.store.merge([...ran, { changes: new Map(), facts, value: CLEAN }]);
  return result;
}

/** Runs the functions written as arguments of a library call, and gives its result if they decide it. */
export function runCallbacks(call: Call, rows?: Value): Value | undefined {
  const { run, name, node, receiver, args } = call;
  const written = args.filter(({ closure }) =>
    node.args.some(({ value }) => value === closure?.node),
  );
  if (written.length === 0) return undefined;
  const passesElements = MAPS.test(name) || TESTS.test(name) || PASSES_ELEMENTS.test(name);
  const subject = receiver ?? carrying(taintsOf(args));
  const given = passesElements ? { ...anyElement(subject), path: subject.path } : undefined;
  const element = name === 'then' ? subject : given;
  // At the top of a file, a callback runs later and sees what is defined below it.
  if (!element && !run.frame.closure) return undefined;

  let result: Value | undefined;
  for (const { closure } of written) {
    if (closure && !run.isEntry(closure.node)) result = runCallback(call, closure, element, rows);
  }
  if (!result || name === 'then') return result;
  if (TESTS.test(name)) return { taints: [], ifTrue: result.ifTrue, ifFalse: result.ifFalse };
  const isFilter = FILTERS.test(name) || (name === 'select' && run.language === 'rb');
  // What passes a filter is what its test says it is.
  if (isFilter)
    return result.ifTrue && !rows ? settle(carrying(subject.taints), result.ifTrue) : undefined;
  return MAPS.test(name) ? listOf([], { ...result, constant: undefined }) : undefined;
}
