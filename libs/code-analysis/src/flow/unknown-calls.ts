// Calls to functions that are neither in the project nor in a library table.
import { lastSegment } from '../ir/ir.js';
import { snakeCase } from '../ir/walk.js';
import { bits } from '../values/hazards.js';
import {
  bothFacts,
  evidenceOf,
  GUESSED,
  isFromRequest,
  isKnownSource,
  narrowed,
  type Taints,
  union,
  withTraits,
} from '../values/taint.js';
import { CLEAN, taintsOf, textOf, type Value } from '../values/value.js';
import { fromSource } from './access.js';
import { showing } from './guards.js';
import { IDENTIFIES } from './records.js';
import type { Call } from './run.js';
import { checkUnknownCall } from './sinks.js';

const VOUCHED = bits('vouched');

const CLEANS =
  /(^|_)(sanitiz\w*|sanitis\w*|escaped?|esc|quote|clean(ed)?|purify|slugify|secure|encode_for)(_|$)/;
const CHECKS =
  /(^|_)((in)?valid|validate[sd]?|(un)?safe|allowed|permitted|trusted|blocked|(white|allow|black|deny|block)_?list(ed)?|within|inside|sub_?(path|dir)|verify|ensure|assert|check)(_|$)/;

/** These fetch something else by a key, so what they give is not made of their arguments. */
const LOOKS_UP =
  /^(get|find|fetch|load|read|query|select|search|lookup|list|count|exec|run|create|save|insert|update|delete|remove|where|filter_by|first|send|post|request|open|render|authenticate|has|is|generate|download|upload|invoke|complete|embed|paginate|(page|per|limit|offset|order|order_by|exclude)$)/;

/** These give the same data in another form, whatever options they take. */
const CONVERTS =
  /decode|parse|unmarshal|deserialize|split|explode|^(loads?|from\w*|of\w*|to_\w+|value_of|url(join)?|uri|resolve|normalize|r?trim\w*|str(ip\w*|str)|substr\w*|pad\w*|or_else|require_non_null|default_\w+|coalesce|next|sorted|zip|enumerate|assign|merge|array_\w+)$|(stream|reader|buffer|source|entity|request|string|bytes(_io)?|file|path|info)$/;

/** A function of one value most likely gives a form of it. Others may give anything. */
function isGuesswork({ args, named, written, node }: Call, wraps: boolean): boolean {
  const takesSeveral = args.length + named.size > 1 || node.args[0]?.value.kind === 'spread';
  return (wraps || takesSeveral) && !CONVERTS.test(snakeCase(lastSegment(written)));
}

/** What a function gives if it passes on the data that it is `given`. */
function passedOn(call: Call, given: Taints, isLookup: boolean, wraps: boolean): Value {
  const { node, path, receiver, args } = call;
  const written = lastSegment(call.written);
  // Of an object whose fields are known, a method that we do not know says nothing about them.
  const own = (receiver?.fields && receiver.type ? receiver.rest : receiver)?.taints ?? [];
  const isOfRequest = own.some(({ origin }) => origin === 'request object');
  const passed = union(
    own,
    isLookup ? given.filter(({ origin }) => origin === 'request object') : given,
  );
  const isGuess = given.length > 0 && isGuesswork(call, wraps);
  // A library's structure writes its fields out in a format of its own.
  const isEncoded = call.run.language === 'go' && receiver?.fields !== undefined;
  const taints = narrowed(passed, `#${written}`).map((one, index) => ({
    ...one,
    assumed: one.assumed || index >= own.length,
    safe: one.safe | ((index < own.length ? isEncoded : isGuess) ? GUESSED : 0),
  }));
  const isOpaque = isLookup && !isOfRequest && !taints.some((one) => evidenceOf(one) > 0);
  const opaque = isOpaque
    ? fromSource('unknown', path, node, `${written}@${node.start}`).taints
    : [];
  return {
    taints: union(taints, opaque),
    path,
    text: wraps && args[0] ? textOf(args[0]) : undefined,
    site: node.end,
    truthy: node.isNew === true || /^(z|zod|joi|yup)\./i.test(path) || undefined,
  };
}

/** The name of a function that cannot be read never makes data safe. It only lowers confidence. */
export function ofUnknown(call: Call, isSink: boolean): Value {
  const { run, node, receiver, args, named } = call;
  const written = lastSegment(call.written);
  const name = snakeCase(written);
  const given = taintsOf([...args, ...named.values()]);
  if (!isSink) checkUnknownCall(call);
  if (!isSink && given.some(isKnownSource))
    run.effects.push({ kind: 'unread call', at: node, name: written });
  // Rails makes a `_path` and a `_url` helper for each route.
  if (run.language === 'rb' && !receiver && /_(path|url)$/.test(name)) return CLEAN;
  const wraps =
    node.isNew === true || (/^[A-Z]/.test(written) && !['go', 'cs'].includes(run.language));
  const isNamedLookup =
    !wraps && LOOKS_UP.test(name) && !/bytes|string|text|path|name|url|host/.test(name);
  // A library's objects do look things up. Of a lone function there is only its name to go by.
  const isLookup = (isSink && !wraps) || (isNamedLookup && receiver !== undefined);
  const value = passedOn(call, given, isLookup, wraps);
  if (CHECKS.test(name)) {
    const checked = args.length > 0 ? given : (receiver?.taints ?? []);
    run.store.facts = bothFacts(run.store.facts, showing(checked, VOUCHED));
  }
  const isDoubtful = CLEANS.test(name) || (isNamedLookup && !isLookup);
  return isDoubtful ? { ...value, taints: withTraits(value.taints, VOUCHED) } : value;
}

const FINDS = /^(get|find|fetch|load|lookup|first)/;

/** An id under which something was found is most likely one that the server gave out. */
export function asLookup({ name, args, named }: Call, result: Value): Value {
  if (!FINDS.test(name)) return result;
  const ids = taintsOf([...args, ...named.values()]).filter(
    (one) => isFromRequest(one) && IDENTIFIES.test(one.key),
  );
  // What is made of the id, such as a path, was not found by it.
  const isFound = ids.length > 0 && result.text === undefined;
  return isFound ? { ...result, ifTrue: bothFacts(result.ifTrue, showing(ids, GUESSED)) } : result;
}
