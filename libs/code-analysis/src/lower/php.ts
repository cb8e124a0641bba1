import { type Argument, make, type Node, type Parameter } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

const qualified = (text: string): string => text.replace(/^\\/, '').replaceAll('\\', '.');

function interpolated(syntax: Syntax | undefined): Node {
  if (!syntax) return ir.nothing();
  const part = (child: Syntax): Node =>
    /^(string_content|escape_sequence|nowdoc_string)$/.test(child.type)
      ? ir.literal(child, ir.unescape(child.text))
      : lower(child);
  return ir.text(syntax, syntax.named.map(part));
}

function argumentsOf(syntax: Syntax): Argument[] {
  return (syntax.child('arguments')?.named ?? []).map((argument) => ({
    name: argument.field('name')?.text,
    value: lower(argument.named.at(-1)),
  }));
}

function access(syntax: Syntax): Node {
  const object = lower(syntax.field('object') ?? syntax.named[0]);
  const name = syntax.field('name') ?? syntax.named[1];
  if (name?.type === 'name') return ir.member(syntax, object, name);
  if (syntax.type.startsWith('scoped_property')) return ir.member(syntax, object, name?.named[0]);
  return make('index', syntax, { object, index: lower(name) });
}

function attributesOf(syntax: Syntax): Node[] {
  const attributes = syntax.field('attributes')?.named.flatMap((group) => group.named) ?? [];
  return attributes.map((one) =>
    make('call', one, { callee: lower(one.named[0]), args: argumentsOf(one) }),
  );
}

function parameter(syntax: Syntax): Parameter {
  return {
    target: lower(syntax.field('name')),
    type: ir.typeName(syntax.field('type')),
    rest: syntax.type === 'variadic_parameter',
  };
}

function lowerFunction(syntax: Syntax): Node {
  const name = syntax.textOf('name');
  const body = lower(syntax.field('body'));
  const fields = (syntax.field('parameters')?.children('property_promotion_parameter') ?? []).map(
    (one) => ir.setField(one, one.textOf('name').slice(1), lower(one.field('name'))),
  );
  return make('function', syntax, {
    name: name === '__construct' ? 'constructor' : name,
    parameters: syntax.field('parameters')?.named.map(parameter) ?? [],
    body: fields.length > 0 ? ir.block(body, [...fields, body]) : body,
    decorators: attributesOf(syntax),
    declared: name !== '',
    yieldsBody: syntax.type === 'arrow_function',
    isPrivate: /private|protected/.test(syntax.child('visibility_modifier')?.text ?? ''),
  });
}

function properties(syntax: Syntax): Node {
  const type = ir.typeName(syntax.field('type'));
  const declared = syntax.children('property_element').map((one) => {
    const value = one.named[1] && lower(one.named[1]);
    return ir.declare(one, ir.name(one, one.textOf('name').slice(1)), value, type);
  });
  return ir.block(syntax, declared);
}

/** A class has the methods of the traits that it uses, as it has those of its parent. */
function parentsOf(syntax: Syntax): string[] {
  const lists = [
    syntax.child('base_clause'),
    ...(syntax.field('body')?.children('use_declaration') ?? []),
  ];
  return lists.flatMap((list) => list?.named ?? []).map(({ text }) => qualified(text));
}

function array(syntax: Syntax): Node {
  const elements = syntax.named;
  if (!elements.some((element) => element.child('=>'))) return ir.list(syntax, elements.map(lower));
  const entries = elements.map(({ named: [first, second] }) =>
    second ? { key: lower(first), value: lower(second) } : { key: null, value: lower(first) },
  );
  return make('record', syntax, { entries });
}

function conditional(syntax: Syntax, rest: Syntax[]): Node {
  if (syntax.type === 'else_clause') return lower(syntax.field('body'));
  return make('if', syntax, {
    test: lower(syntax.field('condition')),
    then: lower(syntax.field('body')),
    otherwise: rest[0] && conditional(rest[0], rest.slice(1)),
  });
}

/** The statement after `<?=` is echoed. */
function statements(syntax: Syntax): Node {
  const body = syntax.named.map((child, index) => {
    const previous = syntax.named[index - 1];
    const isEchoed = (previous?.named.at(-1) ?? previous)?.text === '<?=';
    return isEchoed ? ir.builtin(child, 'echo', [lower(child)]) : lower(child);
  });
  return ir.block(syntax, body);
}

function lowerTry(syntax: Syntax): Node {
  const handlers = syntax.children('catch_clause').map((clause) => ({
    target: lower(clause.field('name')),
    body: lower(clause.field('body')),
  }));
  const cleanup = lower(syntax.child('finally_clause'));
  return make('try', syntax, { body: lower(syntax.field('body')), handlers, cleanup });
}

function lowerSwitch(syntax: Syntax): Node {
  const cases = (syntax.field('body')?.named ?? []).map((one) => {
    const isLabel = ({ role }: Syntax): boolean => /^(value|conditional_expr)/.test(role ?? '');
    const tests = one.field('conditional_expressions')?.named ?? one.fields('value');
    const body = one.named.filter((child) => !isLabel(child));
    return { tests: tests.map(lower), body: ir.block(one, body.map(lower)) };
  });
  const fallsThrough = syntax.type === 'switch_statement';
  return make('switch', syntax, { subject: lower(syntax.field('condition')), cases, fallsThrough });
}

export const lower: ir.Lower = ir.createLowering({
  'name qualified_name': (s) => ir.name(s, qualified(s.text)),
  variable_name: (s) => ir.name(s, s.text === '$this' ? 'this' : s.text),
  relative_scope: (s) => ir.name(s, 'this'),
  'integer float': ir.number,
  string: (s) => ir.literal(s, s.text.slice(1, -1).replace(/\\(['\\])/g, '$1')),
  encapsed_string: interpolated,
  'heredoc nowdoc': (s) => interpolated(s.field('value')),
  shell_command_expression: (s) => ir.builtin(s, 'shell_exec', [interpolated(s)]),
  'array_creation_expression list_literal': array,
  variadic_unpacking: (s) => make('spread', s, { value: lower(s.named[0]) }),
  [`member_access_expression nullsafe_member_access_expression class_constant_access_expression
    scoped_property_access_expression`]: access,
  subscript_expression: (s) =>
    make('index', s, {
      object: lower(s.named[0]),
      index: s.named[1] ? lower(s.named[1]) : ir.name(s, 'next index'),
    }),
  'member_call_expression nullsafe_member_call_expression scoped_call_expression': (s) =>
    make('call', s, { callee: access(s), args: argumentsOf(s) }),
  function_call_expression: (s) =>
    make('call', s, { callee: lower(s.field('function')), args: argumentsOf(s) }),
  object_creation_expression: (s) =>
    make('call', s, { callee: lower(s.named[0]), args: argumentsOf(s), isNew: true }),
  cast_expression: (s) =>
    make('cast', s, { type: s.textOf('type'), value: lower(s.field('value')) }),
  conditional_expression(s) {
    const [test, otherwise] = [lower(s.field('condition')), lower(s.field('alternative'))];
    if (!s.field('body')) return ir.binary(s, '||', test, otherwise);
    return make('if', s, { test, then: lower(s.field('body')), otherwise });
  },
  reference_assignment_expression: (s) => ir.assign(s, lower(s.named[0]), '=', lower(s.named[1])),
  'echo_statement print_intrinsic': (s) => ir.builtin(s, 'echo', s.named.map(lower)),
  exit_statement: (s) => ir.builtin(s, 'exit', s.named.map(lower)),
  'include_expression include_once_expression require_expression require_once_expression': (s) =>
    ir.builtin(s, 'include', s.named.map(lower)),
  const_element: (s) => ir.declare(s, lower(s.named[0]), lower(s.named[1])),
  property_declaration: properties,
  'function_definition method_declaration anonymous_function arrow_function': lowerFunction,
  'class_declaration trait_declaration anonymous_class': (s) =>
    make('class', s, {
      name: s.textOf('name'),
      bases: parentsOf(s),
      members: s.field('body')?.named.map(lower) ?? [],
      decorators: attributesOf(s),
    }),
  namespace_use_clause(s) {
    const path = qualified(s.named[0]?.text ?? '');
    return ir.use(s, s.textOf('alias') || (path.split('.').at(-1) ?? ''), path);
  },
  'program compound_statement colon_block': statements,
  'text text_interpolation interface_declaration global_declaration': ir.nothing,
  if_statement: (s) => conditional(s, s.fields('alternative')),
  foreach_statement(s) {
    const [over, bound, ...body] = s.named;
    const target = bound?.type === 'pair' ? ir.list(bound, bound.named.map(lower)) : lower(bound);
    return make('loop', s, { over: lower(over), target, body: ir.block(s, body.map(lower)) });
  },
  try_statement: lowerTry,
  'switch_statement match_expression': lowerSwitch,
});
