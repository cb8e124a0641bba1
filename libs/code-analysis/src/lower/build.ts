// What the front ends share: short ways to build the IR, and the walk that applies their tables.
import { type Argument, type Constant, make, type Node, type Span } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';

export type Lower = (syntax: Syntax | undefined) => Node;

/** Keys are node types of the grammar, several to a key with spaces between. */
export type Table = Record<string, (syntax: Syntax) => Node>;

const NOWHERE: Span = { start: 0, end: 0 };

export const nothing = (span: Span = NOWHERE): Node => make('other', span, { parts: [] });
export const literal = (span: Span, value: Constant): Node => make('literal', span, { value });
export const name = (span: Span, text: string): Node => make('name', span, { name: text });
export const identifier = (syntax: Syntax): Node => name(syntax, syntax.text);
export const block = (span: Span, body: Node[]): Node => make('block', span, { body });
export const list = (span: Span, items: Node[]): Node => make('list', span, { items });
export const not = (span: Span, operand: Node): Node => make('not', span, { operand });

export function member(span: Span, object: Node, key: Syntax | string | undefined): Node {
  if (typeof key === 'object')
    return make('member', span, { object, name: key.text, at: key.start });
  return make('member', span, { object, name: key ?? '', at: span.start });
}

export function positional(values: Node[]): Argument[] {
  return values.map((value) => ({ value }));
}

/** A call that stands for syntax, such as `echo` or backticks, so that tables can name it. */
export function builtin(span: Span, callee: string, values: Node[]): Node {
  return make('call', span, { callee: name(span, callee), args: positional(values) });
}

export function method(span: Span, object: Node, key: string, values: Node[]): Node {
  return make('call', span, { callee: member(span, object, key), args: positional(values) });
}

export function declare(span: Span, target: Node, value?: Node, type?: string): Node {
  return make('assign', span, { target, value, type, declares: true });
}

/** An import whose qualified name is all that the language gives, as in Java, PHP and Rust. */
export function use(span: Span, local: string, path: string): Node {
  return make('import', span, { local, path, from: '', names: path.split('.') });
}

/** `this.field = value`, for a constructor's parameter that is a field too. */
export function setField(span: Span, field: string, value: Node): Node {
  return make('assign', span, { target: member(span, name(span, 'this'), field), value });
}

const OPERATORS = new Map([
  ['===', '=='],
  ['!==', '!='],
  ['<>', '!='],
  ['is', '=='],
  ['is not', '!='],
  ['and', '&&'],
  ['or', '||'],
  ['??', '||'],
]);

export function binary(span: Span, operator: string, left: Node, right: Node): Node {
  return make('binary', span, { operator: OPERATORS.get(operator) ?? operator, left, right });
}

/** `operator` is `=`, or a compound one such as `+=`. */
export function assign(span: Span, target: Node, operator: string, value: Node): Node {
  // The target stands in two places, which would double the work at each level of `a[b[c] += 1] += 1`.
  const isNested = target.kind === 'index' && !['literal', 'name'].includes(target.index.kind);
  const old = isNested ? { ...target, index: nothing(span) } : target;
  const combined = operator.length > 1 ? binary(span, operator.slice(0, -1), old, value) : value;
  return make('assign', span, { target, value: combined });
}

export function increment(span: Span, target: Node): Node {
  return assign(span, target, '+=', nothing(span));
}

export function unary(span: Span, operator: string, operand: Node): Node {
  if (operator === '!' || operator === 'not') return not(span, operand);
  if (operator === '++' || operator === '--') return increment(span, operand);
  if (operator === '-' || operator === '~')
    return binary(span, operator, literal(span, 0), operand);
  return operand;
}

export function number(syntax: Syntax): Node {
  const digits = syntax.text.replaceAll('_', '').replace(/^0(?=\d+$)/, '0o');
  const value = Number(/^0x/i.test(digits) ? digits : digits.replace(/([iuf]\d+|[lfdmun]+)$/i, ''));
  return Number.isNaN(value) ? nothing(syntax) : literal(syntax, value);
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' };

/** An unknown escape keeps its backslash, as patterns written in plain strings rely on that. */
export function unescape(text: string): string {
  return text.replace(/\\([nrt0'"`\\])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

/** A literal with one quote character at each end. */
export function quoted(syntax: Syntax): Node {
  return literal(syntax, unescape(syntax.text.slice(1, -1)));
}

export function text(span: Span, parts: Node[]): Node {
  if (!parts.every((part) => part.kind === 'literal')) return make('text', span, { parts });
  return literal(span, parts.map(({ value }) => String(value)).join(''));
}

/** `&mut web::Json<User>` gives `web.Json`. Arrays and slices end in `[]`. */
export function typeName(syntax: Syntax | undefined): string | undefined {
  if (!syntax) return undefined;
  const written = syntax.text
    .slice(0, 200)
    .replaceAll(/::|\\/g, '.')
    .replace(/^(&?(Arc|Rc|Box)<(dyn )?)+/, '');
  const base = /[A-Za-z_][\w.]*/.exec(written.replace(/^&('\w+ )?(mut )?/, ''))?.[0];
  if (base === 'var') return undefined;
  return base && /^\[|\[\]$/.test(written) ? `${base}[]` : base;
}

/** Handlers for the node types that most grammars spell alike. */
function commonTable(lower: Lower): Table {
  const jump = (how: 'return' | 'throw') => (syntax: Syntax) =>
    make('jump', syntax, { how, value: syntax.named[0] && lower(syntax.named[0]) });
  const operatorOf = (syntax: Syntax): string => syntax.textOf('operator') || '=';
  const optional = (syntax?: Syntax): Node | undefined => syntax && lower(syntax);
  return {
    identifier,
    true: (syntax) => literal(syntax, true),
    false: (syntax) => literal(syntax, false),
    'boolean boolean_literal': (syntax) => literal(syntax, syntax.text.toLowerCase() === 'true'),
    'null nil none null_literal undefined': (syntax) => literal(syntax, null),
    'this self': (syntax) => name(syntax, 'this'),
    'program module source_file compilation_unit block statement_block ERROR': (syntax) =>
      block(syntax, syntax.named.map(lower)),
    'binary_expression binary binary_operator boolean_operator': (syntax) =>
      binary(syntax, operatorOf(syntax), lower(syntax.field('left')), lower(syntax.field('right'))),
    'assignment_expression augmented_assignment_expression augmented_assignment': (syntax) =>
      assign(syntax, lower(syntax.field('left')), operatorOf(syntax), lower(syntax.field('right'))),
    'unary_expression unary_op_expression prefix_unary_expression unary_operator unary': (syntax) =>
      unary(syntax, syntax.all[0]?.text ?? '', lower(syntax.named.at(-1))),
    update_expression: (syntax) => increment(syntax, lower(syntax.named[0])),
    'if_statement if_expression ternary_expression conditional_expression': (syntax) =>
      make('if', syntax, {
        test: lower(syntax.field('condition')),
        then: lower(syntax.field('consequence')),
        otherwise: optional(syntax.field('alternative')),
      }),
    'while_statement while_expression loop_expression': (syntax) =>
      make('loop', syntax, {
        test: optional(syntax.field('condition')),
        body: lower(syntax.field('body')),
      }),
    do_statement: (syntax) =>
      make('loop', syntax, { body: block(syntax, syntax.named.map(lower)) }),
    for_statement: (syntax) => countingLoop(syntax, syntax, lower),
    'return_statement return_expression return': jump('return'),
    'throw_statement throw_expression raise_statement': jump('throw'),
    'break_statement break_expression break': (syntax) => make('jump', syntax, { how: 'break' }),
    'continue_statement continue_expression next': (syntax) =>
      make('jump', syntax, { how: 'continue' }),
  };
}

/** `for (start; test; step) body`, whose three clauses are children of `clauses`. */
export function countingLoop(syntax: Syntax, clauses: Syntax, lower: Lower): Node {
  const having = (role: RegExp): Node[] =>
    clauses.named.filter((child) => role.test(child.role ?? '')).map(lower);
  const steps = having(/^(update|increment)$/);
  const body = block(syntax, [...syntax.fields('body').map(lower), ...steps]);
  const loop = make('loop', syntax, { test: having(/^condition$/)[0], body });
  return block(syntax, [...having(/^init/), loop]);
}

/** A node type that no table names is lowered to its children. */
export function createLowering(table: Table): Lower {
  const handlers = new Map<string, Table[string]>();
  const lower: Lower = (syntax) => {
    if (!syntax) return nothing();
    const handler = handlers.get(syntax.type);
    if (handler) return handler(syntax);
    if (syntax.named.length === 1) return lower(syntax.named[0]);
    return make('other', syntax, { parts: syntax.named.map(lower) });
  };
  for (const [types, handler] of [commonTable(lower), table].flatMap((t) => Object.entries(t))) {
    for (const type of types.split(/\s+/)) handlers.set(type, handler);
  }
  return lower;
}

const NUMBERS =
  /^(?:(?:I?List|Set|I?Collection|IEnumerable)<(Integer|int|[Ll]ong|UUID|Guid)>|(Integer|int|[Ll]ong|UUID|Guid)\[\])$/;

/** A list of numbers is as harmless as one. */
export function parameterType(syntax: Syntax | undefined): string | undefined {
  const [, inList, inArray] = NUMBERS.exec(syntax?.text ?? '') ?? [];
  return inList ?? inArray ?? typeName(syntax);
}
