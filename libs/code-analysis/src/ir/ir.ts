// The one form that all languages are lowered to. Statements and expressions are not told apart,
// because in Ruby and Rust every statement has a value.

/** UTF-16 offsets. In a project each file has a range of its own, so an offset tells its file. */
export interface Span {
  start: number;
  end: number;
}

export type Constant = string | number | boolean | null;

export interface Argument {
  name?: string;
  value: Node;
}

export interface Entry {
  /** Null spreads another record into this one. */
  key: Node | null;
  value: Node;
}

export interface Parameter {
  /** A name, or a list or record to destructure into. */
  target: Node;
  type?: string;
  initial?: Node;
  decorators?: Node[];
  /** Takes all remaining arguments. */
  rest?: boolean;
}

export interface Case {
  /** Empty for the default case. */
  tests: Node[];
  body: Node;
}

interface Handler {
  target?: Node;
  body: Node;
}

interface Shapes {
  literal: { value: Constant };
  regex: { pattern: string; flags: string };
  name: { name: string };
  /** `at` is where the member's own name starts. */
  member: { object: Node; name: string; at: number };
  index: { object: Node; index: Node };
  call: { callee: Node; args: Argument[]; isNew?: boolean };
  /** Templates, f-strings and other interpolation. */
  text: { parts: Node[] };
  binary: { operator: string; left: Node; right: Node };
  not: { operand: Node };
  list: { items: Node[] };
  /** `base` is the object that an initialiser fills in. */
  record: { entries: Entry[]; base?: Node };
  spread: { value: Node };
  cast: { type: string; value: Node };
  function: {
    name: string;
    parameters: Parameter[];
    body: Node;
    decorators: Node[];
    /** Binds its name in the enclosing scope. */
    declared?: boolean;
    /** The value of the body is returned. */
    yieldsBody?: boolean;
    /** Cannot be called from another file. */
    isPrivate?: boolean;
    /** Stands in one of JavaScript's `export` statements. */
    isExported?: boolean;
    /** What the body calls its receiver, where that is not `this`. */
    self?: string;
  };
  class: { name: string; bases: string[]; members: Node[]; decorators: Node[] };
  assign: { target: Node; value?: Node; declares?: boolean; type?: string };
  /**
   * Binds `local`, or with `*` every name of the module. `path` is what library tables match.
   * `from` is the module as written, and `names` lead from it to what is imported.
   */
  import: { local: string; path: string; from: string; names: string[] };
  block: { body: Node[] };
  if: { test: Node; then: Node; otherwise?: Node };
  switch: { subject: Node; cases: Case[]; fallsThrough?: boolean };
  /** A comprehension `collects` the values of its body. */
  loop: { body: Node; test?: Node; target?: Node; over?: Node; collects?: boolean };
  try: { body: Node; handlers: Handler[]; cleanup?: Node };
  jump: { how: 'return' | 'throw' | 'break' | 'continue'; value?: Node };
  /** Syntax with no model of its own. Its parts are run, and their data is passed on. */
  other: { parts: Node[] };
}

export type Kind = keyof Shapes;
export type NodeOf<K extends Kind> = Span & { kind: K } & Shapes[K];
export type Node = { [K in Kind]: NodeOf<K> }[Kind];
export type FunctionNode = NodeOf<'function'>;

export function make<K extends Kind>(kind: K, { start, end }: Span, shape: Shapes[K]): NodeOf<K> {
  return Object.assign({ kind, start, end }, shape);
}

/** A chain of names as it is written, such as `db.users.find`. Calls and indexes are skipped. */
export function writtenName(node: Node, depth = 8): string {
  if (node.kind === 'name') return node.name;
  if (depth === 0) return '?';
  if (node.kind === 'member') return `${writtenName(node.object, depth - 1)}.${node.name}`;
  if (node.kind === 'call') return writtenName(node.callee, depth - 1);
  if (node.kind === 'index') return writtenName(node.object, depth - 1);
  if (node.kind === 'cast') return writtenName(node.value, depth - 1);
  return '?';
}

export function lastSegment(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

export function stringOf(node: Node | null | undefined): string | undefined {
  return node?.kind === 'literal' && typeof node.value === 'string' ? node.value : undefined;
}
