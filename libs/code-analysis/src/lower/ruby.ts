import {
  type Argument,
  type Entry,
  make,
  type Node,
  type Parameter,
  stringOf,
  writtenName,
} from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

/** A heredoc's body comes after the statement that opens it, so the two are paired up first. */
const heredocs = new WeakMap<Syntax, Syntax>();

function pairHeredocs(syntax: Syntax, open: Syntax[]): void {
  if (syntax.type === 'heredoc_beginning') open.push(syntax);
  const beginning = syntax.type === 'heredoc_body' && open.shift();
  if (beginning) heredocs.set(beginning, syntax);
  for (const child of syntax.named) pairHeredocs(child, open);
}

function contents(syntax: Syntax | undefined): Syntax[] {
  return syntax?.named.filter(({ type }) => type !== 'heredoc_body') ?? [];
}

function interpolated(syntax: Syntax | undefined): Node {
  if (!syntax) return ir.nothing();
  const parts = syntax.named.filter(({ type }) => type !== 'heredoc_end');
  const part = (child: Syntax): Node =>
    child.type === 'interpolation' ? lower(child) : ir.literal(child, ir.unescape(child.text));
  return ir.text(syntax, parts.map(part));
}

function entry(syntax: Syntax): Entry {
  const key = syntax.field('key');
  if (!key) return { key: null, value: lower(syntax.named[0]) };
  const value = syntax.field('value');
  return { key: lower(key), value: value ? lower(value) : ir.identifier(key) };
}

function argument(syntax: Syntax): Argument {
  if (syntax.type !== 'pair') return { value: lower(syntax) };
  const { key, value } = entry(syntax);
  return { name: key?.kind === 'literal' ? String(key.value) : '?', value };
}

function call(syntax: Syntax): Node {
  const [receiver, name] = [syntax.field('receiver'), syntax.field('method')];
  const args = [...contents(syntax.field('arguments')), ...syntax.fields('block')].map(argument);
  if (!receiver) return make('call', syntax, { callee: lower(name), args });
  if (name?.text === 'new')
    return make('call', syntax, { callee: lower(receiver), args, isNew: true });
  return make('call', syntax, { callee: ir.member(syntax, lower(receiver), name), args });
}

function parameter(syntax: Syntax): Parameter {
  return { target: lower(syntax.field('name') ?? syntax), rest: syntax.type.includes('splat') };
}

function lowerFunction(syntax: Syntax): Node {
  const name = syntax.textOf('name');
  const body =
    syntax.type === 'lambda' ? syntax.field('body')?.field('body') : syntax.field('body');
  return make('function', syntax, {
    name: name === 'initialize' ? 'constructor' : name,
    parameters: syntax.field('parameters')?.named.map(parameter) ?? [],
    body: lower(body),
    decorators: [],
    declared: name !== '',
    yieldsBody: true,
  });
}

/** Rails makes a method of `scope :name, -> { ... }`. */
function scopeOr(node: Node): Node {
  const [name, body] = node.kind === 'call' && writtenName(node) === 'scope' ? node.args : [];
  if (body?.value.kind !== 'function') return node;
  return { ...body.value, name: stringOf(name?.value) ?? '', declared: true };
}

function lowerClass(syntax: Syntax): Node {
  let isPrivate = false;
  const members = contents(syntax.field('body')).map((child) => {
    isPrivate ||= child.type === 'identifier' && child.text === 'private';
    const node = scopeOr(lower(child));
    return node.kind === 'function' ? { ...node, isPrivate } : node;
  });
  // A class has the methods of the modules that it includes, as it has those of its parent.
  const included = contents(syntax.field('body'))
    .filter((child) => child.type === 'call' && child.textOf('method') === 'include')
    .flatMap((child) => contents(child.field('arguments')));
  const bases = [...(syntax.field('superclass')?.named ?? []), ...included].map(({ text }) =>
    text.replaceAll('::', '.').replace(/^\./, ''),
  );
  return make('class', syntax, { name: syntax.textOf('name'), bases, members, decorators: [] });
}

function assignment(syntax: Syntax): Node {
  const left = lower(syntax.field('left'));
  const target = left.kind === 'call' ? left.callee : left;
  return ir.assign(syntax, target, syntax.textOf('operator') || '=', lower(syntax.field('right')));
}

function conditional(syntax: Syntax): Node {
  const test = lower(syntax.field('condition'));
  return make('if', syntax, {
    test: syntax.type.startsWith('unless') ? ir.not(syntax, test) : test,
    then: lower(syntax.field('consequence') ?? syntax.field('body')),
    otherwise: syntax.field('alternative') && lower(syntax.field('alternative')),
  });
}

function statements(syntax: Syntax): Node {
  const steps = contents(syntax).filter(({ type }) => type !== 'rescue' && type !== 'ensure');
  const body = ir.block(syntax, steps.map(lower));
  if (!syntax.child('rescue') && !syntax.child('ensure')) return body;
  const handlers = syntax.children('rescue').map((clause) => ({
    target: lower(clause.field('variable')),
    body: lower(clause.field('body')),
  }));
  return make('try', syntax, { body, handlers, cleanup: lower(syntax.child('ensure')) });
}

function lowerCase(syntax: Syntax): Node {
  const cases = syntax.children('when').map((one) => ({
    tests: one.fields('pattern').map(lower),
    body: lower(one.field('body')),
  }));
  const fallback = syntax.children('else').map((one) => ({ tests: [], body: lower(one) }));
  const subject = syntax.field('value') ? lower(syntax.field('value')) : ir.literal(syntax, true);
  return make('switch', syntax, { subject, cases: [...cases, ...fallback] });
}

export const lower: ir.Lower = ir.createLowering({
  program(s) {
    pairHeredocs(s, []);
    return statements(s);
  },
  'constant global_variable': ir.identifier,
  'instance_variable class_variable': (s) => ir.member(s, ir.name(s, 'this'), s),
  'integer float': ir.number,
  'string bare_string bare_symbol delimited_symbol': interpolated,
  chained_string: (s) => ir.text(s, s.named.map(lower)),
  heredoc_beginning: (s) => interpolated(heredocs.get(s)),
  heredoc_body: ir.nothing,
  subshell: (s) => ir.builtin(s, 'backticks', [interpolated(s)]),
  'simple_symbol hash_key_symbol': (s) => ir.literal(s, s.text.replace(/^:/, '')),
  regex: (s) =>
    s.child('interpolation')
      ? ir.builtin(s, 'Regexp', [interpolated(s)])
      : make('regex', s, { pattern: s.named.map(({ text }) => text).join(''), flags: '' }),
  'array string_array symbol_array left_assignment_list right_assignment_list': (s) =>
    ir.list(s, contents(s).map(lower)),
  hash: (s) => make('record', s, { entries: contents(s).map(entry) }),
  'splat_argument hash_splat_argument': (s) => make('spread', s, { value: lower(s.named[0]) }),
  scope_resolution: (s) =>
    s.field('scope')
      ? ir.member(s, lower(s.field('scope')), s.field('name'))
      : lower(s.field('name')),
  element_reference: (s) =>
    make('index', s, { object: lower(s.named[0]), index: lower(s.named[1]) }),
  call,
  binary(s) {
    const [left, right] = [lower(s.field('left')), lower(s.field('right'))];
    const operator = s.textOf('operator');
    if (operator === '<<') return ir.method(s, left, 'append', [right]);
    if (operator !== '=~' && operator !== '!~') return ir.binary(s, operator, left, right);
    const matches = ir.method(s, left, 'match?', [right]);
    return operator === '=~' ? matches : ir.not(s, matches);
  },
  'assignment operator_assignment': assignment,
  'method singleton_method block do_block lambda': lowerFunction,
  'class module': lowerClass,
  'body_statement block_body begin then else do parenthesized_statements': statements,
  'if elsif unless if_modifier unless_modifier conditional': conditional,
  'while until while_modifier until_modifier': (s) =>
    make('loop', s, { body: ir.block(s, [lower(s.field('condition')), lower(s.field('body'))]) }),
  for: (s) =>
    make('loop', s, {
      target: lower(s.field('pattern')),
      over: lower(s.field('value')),
      body: lower(s.field('body')),
    }),
  case: lowerCase,
});
