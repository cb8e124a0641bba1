import type { Constant, FunctionNode, NodeOf, Span } from '../ir/ir.js';
import { type Facts, guessed, sharedFacts, type Taints, traitsOf, union } from './taint.js';

export interface ClassInfo {
  name: string;
  bases: string[];
  node: NodeOf<'class'>;
  /** Holds its methods and the initial values of its fields. */
  scope: Scope;
}

export interface Closure {
  node: FunctionNode;
  scope: Scope;
  owner?: ClassInfo;
  /** An earlier function of the same name. */
  overload?: Closure;
}

/** Something in another file, which is read only if it is used. */
export interface Link {
  /** The import, which tells the file that has it. */
  at: Span;
  from: string;
  names: readonly string[];
}

/** A type as it is written, which is looked up only if a member is used. */
export interface TypeName {
  name: string;
  scope: Scope;
  at: Span;
}

/** What is known of a value. It never changes: a write makes a new one. */
export interface Value {
  /** All that it carries, in its items and fields too. */
  readonly taints: Taints;
  readonly constant?: Constant;
  /** It is one of these strings. */
  readonly choices?: readonly string[];
  /** A string as far as it is known, with HOLE for the rest. */
  readonly text?: string;
  /** The qualified name that it was reached by, such as `sqlite3.connect.cursor`. */
  readonly path?: string;
  readonly items?: readonly Value[];
  readonly fields?: ReadonlyMap<string, Value>;
  /** Stands for the items or fields whose place is not known. */
  readonly rest?: Value;
  readonly closure?: Closure;
  readonly type?: ClassInfo;
  readonly declared?: TypeName;
  readonly link?: Link;
  /** The offset of the call or parameter that gave it, which tells one router from another. */
  readonly site?: number;
  readonly regex?: { pattern: string; flags: string };
  readonly truthy?: boolean;
  /** What it would show about other data if it were tested and found true, or false. */
  readonly ifTrue?: Facts;
  readonly ifFalse?: Facts;
}

export const HOLE = '\u0001';
export const CLEAN: Value = { taints: [] };

const MAX_CHOICES = 40;
const MAX_JOIN_DEPTH = 3;

export const constant = (value: Constant): Value => ({ taints: CLEAN.taints, constant: value });
export const carrying = (taints: Taints): Value => (taints.length === 0 ? CLEAN : { taints });

export function taintsOf(values: Iterable<Value | undefined>): Taints {
  let taints = CLEAN.taints;
  for (const value of values) if (value) taints = union(taints, value.taints);
  return taints;
}

export function listOf(items: readonly Value[], rest?: Value): Value {
  return { taints: taintsOf([...items, rest]), items, rest };
}

export function recordOf(fields: ReadonlyMap<string, Value>, rest?: Value): Value {
  return { taints: taintsOf([...fields.values(), rest]), fields, rest };
}

export function stringIn(value: Value | undefined): string | undefined {
  return typeof value?.constant === 'string' ? value.constant : undefined;
}

export function textOf(value: Value): string {
  return value.constant === undefined ? (value.text ?? HOLE) : String(value.constant ?? '');
}

export function choicesOf(value: Value | undefined): readonly string[] {
  return typeof value?.constant === 'string' ? [value.constant] : (value?.choices ?? []);
}

/** Zero and the empty string are true in some of the languages, so they are left undecided. */
export function truthOf(value: Value): boolean | undefined {
  if (value.constant === undefined) return value.truthy;
  return value.constant === 0 || value.constant === '' ? undefined : Boolean(value.constant);
}

function joinFields(first: Value, second: Value, depth: number): Value['fields'] {
  if (!first.fields || !second.fields) return first.fields ?? second.fields;
  const fields = new Map(first.fields);
  for (const [name, value] of second.fields) {
    fields.set(name, join(fields.get(name) ?? CLEAN, value, depth + 1));
  }
  for (const [name, value] of first.fields) {
    if (!second.fields.has(name)) fields.set(name, join(value, CLEAN, depth + 1));
  }
  return fields;
}

function joinContents(first: Value, second: Value, depth: number): Partial<Value> {
  const length = Math.min(first.items?.length ?? Infinity, second.items?.length ?? Infinity);
  const items = (first.items ?? second.items)
    ?.slice(0, length)
    .map((item, index) => join(item, second.items?.[index] ?? item, depth + 1));
  const loose = [first, second].flatMap((side) => {
    if (!side.items && !side.fields) return side.taints.length > 0 ? [carrying(side.taints)] : [];
    return [...(side.items?.slice(length) ?? []), ...(side.rest ? [side.rest] : [])];
  });
  const rest = loose.length > 0 ? loose.reduce((a, b) => join(a, b, depth + 1)) : undefined;
  return { items, fields: joinFields(first, second, depth), rest };
}

/** Joins the facts of two values. A value that cannot have this truth value is ignored. */
function joinFacts(first: Value, second: Value, truth: boolean): Facts | undefined {
  const side = truth ? 'ifTrue' : 'ifFalse';
  if (!first[side] && !second[side]) return undefined;
  const excludes = (value: Value): boolean =>
    (value.constant === undefined ? value.truthy : Boolean(value.constant)) === !truth;
  if (excludes(first)) return second[side];
  return excludes(second) ? first[side] : sharedFacts(first[side], second[side]);
}

function joinChoices(first: Value, second: Value): readonly string[] | undefined {
  const [some, others] = [choicesOf(first), choicesOf(second)];
  if (some.length === 0 || others.length === 0) return undefined;
  return [...new Set([...some, ...others])].slice(0, MAX_CHOICES);
}

/** A value that may be either. */
export function join(first: Value, second: Value, depth = 0): Value {
  if (first === second) return first;
  const taints = union(first.taints, second.taints);
  const hasContents = first.items ?? first.fields ?? second.items ?? second.fields;
  if (depth > MAX_JOIN_DEPTH) return carrying(hasContents ? guessed(taints) : taints);
  const [some, other] = [stringIn(first) ?? first.text, stringIn(second) ?? second.text];
  return {
    taints,
    constant: first.constant === second.constant ? first.constant : undefined,
    choices: joinChoices(first, second),
    text: (some?.length ?? 0) >= (other?.length ?? 0) ? some : other,
    path: first.path ?? second.path,
    closure: first.closure ?? second.closure,
    type: first.type ?? second.type,
    declared: first.declared ?? second.declared,
    link: first.link ?? second.link,
    site: first.site ?? second.site,
    truthy: truthOf(first) === truthOf(second) ? truthOf(first) : undefined,
    ifTrue: joinFacts(first, second, true),
    ifFalse: joinFacts(first, second, false),
    ...(hasContents && joinContents(first, second, depth)),
  };
}

export function joinAll(values: readonly Value[]): Value {
  return values.length === 0 ? CLEAN : values.reduce((first, second) => join(first, second));
}

/** Rewrites the taints of a value and of all that it holds. */
export function mapTaints(value: Value, change: (taints: Taints) => Taints, depth = 0): Value {
  if (value.taints.length === 0) return value;
  const taints = change(value.taints);
  if (!value.items && !value.fields) return { ...value, taints };
  if (depth >= MAX_JOIN_DEPTH) return carrying(guessed(taints));
  const inner = (one: Value): Value => mapTaints(one, change, depth + 1);
  return {
    ...value,
    taints,
    items: value.items?.map(inner),
    fields: value.fields && new Map([...value.fields].map(([name, one]) => [name, inner(one)])),
    rest: value.rest && inner(value.rest),
  };
}

/** Writes what a path has shown into the value, which may outlive that path. */
export function settle(value: Value, facts: Facts): Value {
  if (facts.size === 0 || value.taints.every((one) => traitsOf(one, facts) === one.safe)) {
    return value;
  }
  return mapTaints(value, (taints) =>
    taints.map((one) => ({ ...one, safe: traitsOf(one, facts) })),
  );
}

export interface Cell {
  value?: Value;
  /** The declared type, which later assignments keep. */
  type?: string;
  isField?: boolean;
}

export class Scope {
  readonly cells = new Map<string, Cell>();
  owner?: ClassInfo;

  constructor(readonly parent?: Scope) {}

  /** The top of its file. */
  get root(): Scope {
    return this.parent?.root ?? this;
  }

  find(name: string): Cell | undefined {
    return this.cells.get(name) ?? this.parent?.find(name);
  }

  findOutsideClasses(name: string): Cell | undefined {
    return (this.owner ? undefined : this.cells.get(name)) ?? this.parent?.findOutsideClasses(name);
  }

  own(name: string): Cell {
    const cell = this.cells.get(name) ?? { isField: this.owner !== undefined };
    this.cells.set(name, cell);
    return cell;
  }
}
