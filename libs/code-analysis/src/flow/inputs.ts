// How a call's arguments are given to a summary, and how the summary is then fitted to the call.
import type { Span } from '../ir/ir.js';
import type { Effect } from '../rules/effect.js';
import type { Match } from '../rules/match.js';
import { readSlot } from '../values/contents.js';
import { isSqlStatement } from '../values/contexts.js';
import {
  bothFacts,
  type Facts,
  narrowed,
  newTaint,
  type Step,
  type Taint,
  type Taints,
  traitsOf,
  union,
} from '../values/taint.js';
import { CLEAN, constant, mapTaints, settle, textOf, type Value } from '../values/value.js';
import { instanceOf, type Invocation, type Result } from './functions.js';
import type { Call } from './run.js';

export interface Summary extends Result {
  /** What holds once it has returned. */
  facts: Facts;
  matches: Match[];
  effects: Effect[];
}

export interface Inputs {
  invocation: Invocation;
  /** Equal for calls that can share a summary. */
  key: string;
  /** Reports what the summary found, and gives its result in the caller's terms. */
  apply(summary: Summary): Result;
}

const MAX_KEY_DEPTH = 2;
const MAX_KEY_FIELDS = 16;

const ids = new WeakMap<object, number>();
let nextId = 0;

function idOf(thing: object | undefined): number | undefined {
  if (thing && !ids.has(thing)) ids.set(thing, nextId++);
  return thing && ids.get(thing);
}

function shapeOf(value: Value | undefined, depth = 0): unknown {
  if (!value) return null;
  const { taints, constant, text, path, type, closure, fields, items, rest, regex, link, site } =
    value;
  const isSmall = depth < MAX_KEY_DEPTH && (fields?.size ?? items?.length ?? 0) <= MAX_KEY_FIELDS;
  const parts = isSmall ? [...(fields ?? items?.entries() ?? [])] : [];
  return [
    taints.map((one) => [one.origin, one.key, one.safe, one.before, one.assumed, one.trail.input]),
    [constant, text, path, regex?.pattern, link && site, idOf(type), idOf(closure)],
    isSmall ? parts.map(([name, part]) => [name, shapeOf(part, depth + 1)]) : idOf(fields ?? items),
    isSmall && shapeOf(rest, depth + 1),
  ];
}

const inputOf = (step: Step): number | undefined =>
  step.previous ? inputOf(step.previous) : step.input;

/** The trail of a summary's taint, continued from the trail that led to the call. */
function continued(step: Step, earlier: Step): Step {
  return step.previous ? { ...step, previous: continued(step.previous, earlier) } : earlier;
}

function stepInto({ node, written }: Call, { trail }: Taint): Step {
  return { at: node, through: `${written}()`, previous: trail };
}

/** A string that is built here and only handed on is this call's fault, and is reported at it. */
function placeOf(call: Call, match: Match, given: Taint | undefined): { at: Span; sink?: Span } {
  const isHandedOn =
    given !== undefined && given.before !== '' && given.before === match.taint?.before;
  const givesStatement = call.args.some((one) => isSqlStatement(textOf(one)));
  return isHandedOn || givesStatement ? { at: call.node, sink: match.sink ?? match.at } : match;
}

/** The arguments as they are, but for their trails. Callbacks are run by the caller. */
export function exactInputs(call: Call, { closure, args, self }: Invocation): Inputs {
  const { run } = call;
  const given: Taint[] = [];
  const numbered = (taint: Taint): Taint => {
    const known = given.findIndex(
      ({ trail, before }) => trail === taint.trail && before === taint.before,
    );
    const input = known < 0 ? given.push(taint) - 1 : known;
    return { ...taint, trail: { at: closure.node, through: '', input } };
  };
  const detached = (value: Value | undefined): Value | undefined =>
    value && mapTaints(settle(value, run.store.facts), (taints) => taints.map(numbered));
  const plain = (value: Value | undefined): Value | undefined =>
    value?.closure ? CLEAN : value && { ...value, ifTrue: undefined, ifFalse: undefined };
  const invocation = { closure, args: args.map(plain).map(detached), self: detached(self) };

  const sourceOf = (taint: Taint | undefined): Taint | undefined =>
    taint && given[inputOf(taint.trail) ?? -1];
  const attached = (taint: Taint): Taint => {
    const source = sourceOf(taint);
    return source ? { ...taint, trail: continued(taint.trail, stepInto(call, source)) } : taint;
  };
  const restored = (value: Value): Value => mapTaints(value, (taints) => taints.map(attached));
  const apply = (summary: Summary): Result => {
    for (const match of summary.matches) {
      const { at, sink } = placeOf(call, match, sourceOf(match.taint));
      run.report({
        ...match,
        at,
        sink,
        depth: (match.depth ?? 0) + 1,
        taint: match.taint && attached(match.taint),
      });
    }
    for (const effect of summary.effects)
      run.effects.push({ ...effect, taint: effect.taint && attached(effect.taint) });
    run.store.facts = bothFacts(run.store.facts, summary.facts);
    return {
      value: restored(summary.value),
      self: summary.self && restored(summary.self),
      args: summary.args.map((one, index) =>
        one && !args[index]?.closure ? restored(one) : undefined,
      ),
    };
  };
  return {
    invocation,
    key: JSON.stringify([...invocation.args, invocation.self].map((one) => shapeOf(one))),
    apply,
  };
}

/** The key of a parameter's data in a general summary, and then the parts that were taken of it. */
const PARAMETER_KEY = /^§(\d+)(.*)/;

/** The taints of the argument, or of its part, that a key of a general summary stands for. */
function standingFor(args: Invocation['args'], key: string): Taints | undefined {
  const [, index, suffix = ''] = PARAMETER_KEY.exec(key) ?? [];
  if (index === undefined) return undefined;
  const argument = args[Number(index)] ?? CLEAN;
  const [, field, rest = ''] = (argument.fields && /^\.(\w+)(.*)/.exec(suffix)) ?? [];
  if (field === undefined) return narrowed(argument.taints, suffix);
  return narrowed(readSlot(argument, constant(field)).taints, rest);
}

/** With no attacker's data in sight, one summary for unknown arguments serves every caller. */
export function generalInputs(call: Call, { closure, args, self }: Invocation): Inputs {
  const { run } = call;
  const placeholders = closure.node.parameters.map(({ target }, index): Value => ({
    taints: [
      newTaint('parameter', `§${index}`, target, 'name' in target ? target.name : 'a parameter'),
    ],
  }));
  const filled = (taint: Taint): Taints =>
    standingFor(args, taint.key)?.map((one) => ({
      ...one,
      safe: traitsOf(one, run.store.facts) | taint.safe,
      before: taint.before + one.before,
      assumed: one.assumed || taint.assumed,
      trail: continued(taint.trail, stepInto(call, one)),
    })) ?? [taint];
  const renamed = (facts: Facts | undefined): Facts | undefined =>
    facts &&
    new Map(
      [...facts].flatMap(([key, traits]) =>
        (standingFor(args, key) ?? []).map((one) => [one.key, traits] as const),
      ),
    );
  const apply = ({ value, facts, effects }: Summary): Result => {
    for (const effect of effects) {
      for (const taint of effect.taint ? filled(effect.taint) : [undefined])
        run.effects.push({ ...effect, taint });
    }
    run.store.facts = bothFacts(run.store.facts, renamed(facts));
    const [only] = value.taints;
    const isArgument =
      value.taints.length === 1 && !only?.safe && !value.text && !value.fields && !value.items;
    const argument = isArgument
      ? args[placeholders.findIndex(({ taints }) => taints[0]?.key === only?.key)]
      : undefined;
    const result = argument ?? mapTaints(value, (taints) => taints.map(filled).reduce(union, []));
    return {
      value: { ...result, ifTrue: renamed(value.ifTrue), ifFalse: renamed(value.ifFalse) },
      args: [],
    };
  };
  const instance = closure.owner ? instanceOf(run, self?.type ?? closure.owner) : self;
  return {
    invocation: { closure, args: placeholders, self: instance },
    key: `${idOf(instance?.type ?? instance?.fields)}`,
    apply,
  };
}
