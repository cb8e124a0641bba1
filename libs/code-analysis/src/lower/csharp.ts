import { type Argument, type Case, type Entry, make, type Node, type Parameter } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

function argument(syntax: Syntax): Argument {
  return { name: syntax.field('name')?.text, value: lower(syntax.all.at(-1)) };
}

function argumentsOf(list: Syntax | undefined): Argument[] {
  return list?.named.map(argument) ?? [];
}

function attributesOf(syntax: Syntax): Node[] {
  const attributes = syntax
    .children('attribute_list')
    .flatMap((list) => list.children('attribute'));
  return attributes.map((attribute) =>
    make('call', attribute, {
      callee: ir.name(attribute, attribute.textOf('name')),
      args: argumentsOf(attribute.child('attribute_argument_list')),
    }),
  );
}

function parameter(syntax: Syntax): Parameter {
  return {
    target: ir.identifier(syntax.field('name') ?? syntax),
    type: ir.parameterType(syntax.field('type')),
    decorators: attributesOf(syntax),
  };
}

function parametersOf(list: Syntax | undefined): Parameter[] {
  if (list?.type === 'implicit_parameter') return [parameter(list)];
  return list?.named.filter(({ role }) => role !== 'type').map(parameter) ?? [];
}

function lowerFunction(syntax: Syntax): Node {
  const body = syntax.field('body') ?? syntax.child('block');
  if (!body) return ir.nothing(syntax);
  const name = syntax.type === 'constructor_declaration' ? 'constructor' : syntax.textOf('name');
  return make('function', syntax, {
    name,
    parameters: parametersOf(syntax.field('parameters')),
    body: lower(body),
    decorators: attributesOf(syntax),
    declared: name !== '',
    yieldsBody: body.type !== 'block',
    isPrivate: !syntax.children('modifier').some(({ text }) => /public|internal|prot/.test(text)),
  });
}

function lowerClass(syntax: Syntax): Node {
  const captured = parametersOf(syntax.child('parameter_list')).map(({ target, type }) =>
    ir.declare(target, target, undefined, type),
  );
  return make('class', syntax, {
    name: syntax.textOf('name'),
    bases: syntax.child('base_list')?.named.flatMap((base) => ir.typeName(base) ?? []) ?? [],
    members: [...captured, ...(syntax.field('body')?.named.map(lower) ?? [])],
    decorators: attributesOf(syntax),
  });
}

function initializerEntry(syntax: Syntax): Entry {
  const left = syntax.field('left');
  if (syntax.type === 'initializer_expression') {
    return { key: lower(syntax.named[0]), value: lower(syntax.named[1]) };
  }
  if (syntax.type !== 'assignment_expression' || !left) return { key: null, value: lower(syntax) };
  const key = left.type === 'identifier' ? ir.literal(left, left.text) : lower(left.named[0]);
  return { key, value: lower(syntax.field('right')) };
}

/** `new(...)` takes its type from the declaration around it. */
function creation(syntax: Syntax, declaredType = ''): Node {
  const callee = ir.name(syntax, ir.typeName(syntax.field('type')) ?? declaredType);
  const args = argumentsOf(syntax.child('argument_list'));
  const base = make('call', syntax, { callee, args, isNew: true });
  const initializer = syntax.child('initializer_expression');
  if (!initializer) return base;
  if (!initializer.named.some(({ type }) => /^(assignment|initializer)_/.test(type))) {
    return lower(initializer);
  }
  return make('record', syntax, { base, entries: initializer.named.map(initializerEntry) });
}

function anonymousObject(syntax: Syntax): Node {
  const entries = syntax.all.flatMap((child, index): Entry[] => {
    if (!syntax.named.includes(child) || syntax.all[index + 1]?.type === '=') return [];
    const name = syntax.all[index - 1]?.type === '=' ? syntax.all[index - 2] : child;
    return [{ key: ir.literal(child, name?.text ?? ''), value: lower(child) }];
  });
  return make('record', syntax, { entries });
}

function variables(syntax: Syntax): Node {
  const type = ir.typeName(syntax.field('type'));
  const declared = syntax.children('variable_declarator').map((one) => {
    const given = one.child('=') && one.all.at(-1);
    const isTypeless = given?.type === 'implicit_object_creation_expression';
    const value = given && (isTypeless ? creation(given, type) : lower(given));
    return ir.declare(one, lower(one.named[0]), value, type);
  });
  return ir.block(syntax, declared);
}

function interpolated(syntax: Syntax): Node {
  const parts = syntax.named.flatMap((child) => {
    if (child.type === 'interpolation') return [lower(child.named[1])];
    return child.type.startsWith('interpolation')
      ? []
      : [ir.literal(child, ir.unescape(child.text))];
  });
  // The cast marks it for Entity Framework and its like, which bind the values themselves.
  return make('cast', syntax, { type: 'FormattableString', value: ir.text(syntax, parts) });
}

function patternTests(pattern: Syntax): Node[] {
  if (pattern.type === 'discard') return [];
  if (pattern.type === 'or_pattern') return pattern.named.flatMap(patternTests);
  return [pattern.type === 'constant_pattern' ? lower(pattern) : ir.nothing(pattern)];
}

function switchCase(syntax: Syntax): Case {
  const isLabel = ({ type }: Syntax): boolean => /pattern$|^discard$/.test(type);
  const statements = syntax.named.filter((child) => !isLabel(child));
  return {
    tests: syntax.named.filter(isLabel).flatMap(patternTests),
    body: ir.block(syntax, statements.map(lower)),
  };
}

function lowerTry(syntax: Syntax): Node {
  const handlers = syntax.children('catch_clause').map((clause) => ({
    target: lower(clause.child('catch_declaration')?.field('name')),
    body: lower(clause.field('body')),
  }));
  const cleanup = lower(syntax.child('finally_clause'));
  return make('try', syntax, { body: lower(syntax.field('body')), handlers, cleanup });
}

function memberOf(syntax: Syntax, object: Node, name: Syntax | undefined): Node {
  return ir.member(syntax, object, name?.type === 'generic_name' ? name.named[0] : name);
}

export const lower: ir.Lower = ir.createLowering({
  'predefined_type base': ir.identifier,
  generic_name: (s) => lower(s.named[0]),
  'integer_literal real_literal': ir.number,
  'string_literal character_literal': ir.quoted,
  verbatim_string_literal: (s) => ir.literal(s, s.text.slice(2, -1).replaceAll('""', '"')),
  raw_string_literal: (s) => ir.literal(s, s.child('raw_string_content')?.text ?? ''),
  interpolated_string_expression: interpolated,
  'initializer_expression collection_expression element_binding_expression tuple_expression tuple_pattern':
    (s) => ir.list(s, s.named.map(lower)),
  array_creation_expression: (s) =>
    s.child('initializer_expression') ? lower(s.named.at(-1)) : ir.builtin(s, 'new array', []),
  member_access_expression: (s) => memberOf(s, lower(s.all[0]), s.field('name')),
  conditional_access_expression: (s) =>
    s.child('member_binding_expression')
      ? memberOf(s, lower(s.named[0]), s.child('member_binding_expression')?.field('name'))
      : lower(s.named[0]),
  element_access_expression: (s) =>
    make('index', s, { object: lower(s.all[0]), index: lower(s.field('subscript')) }),
  invocation_expression: (s) =>
    make('call', s, { callee: lower(s.all[0]), args: argumentsOf(s.field('arguments')) }),
  'object_creation_expression implicit_object_creation_expression': (s) => creation(s),
  anonymous_object_creation_expression: anonymousObject,
  declaration_expression: (s) => ir.declare(s, lower(s.field('name'))),
  cast_expression: (s) =>
    make('cast', s, { type: ir.typeName(s.field('type')) ?? '', value: lower(s.field('value')) }),
  as_expression: (s) => lower(s.field('left')),
  typeof_expression: (s) => ir.name(s, s.textOf('type')),
  postfix_unary_expression: (s) =>
    s.child('!') ? lower(s.named[0]) : ir.increment(s, lower(s.named[0])),
  variable_declaration: variables,
  property_declaration: (s) =>
    ir.declare(
      s,
      lower(s.field('name')),
      s.field('value') && lower(s.field('value')),
      ir.typeName(s.field('type')),
    ),
  [`method_declaration constructor_declaration local_function_statement lambda_expression
    anonymous_method_expression`]: lowerFunction,
  'class_declaration struct_declaration record_declaration interface_declaration': lowerClass,
  'using_directive enum_declaration attribute_list': ir.nothing,
  declaration_list: (s) => ir.block(s, s.named.map(lower)),
  foreach_statement: (s) =>
    make('loop', s, {
      target: ir.declare(s, lower(s.field('left')), undefined, ir.typeName(s.field('type'))),
      over: lower(s.field('right')),
      body: lower(s.field('body')),
    }),
  try_statement: lowerTry,
  switch_statement: (s) =>
    make('switch', s, {
      subject: lower(s.field('value')),
      cases: s.field('body')?.named.map(switchCase) ?? [],
      fallsThrough: true,
    }),
  switch_expression: (s) =>
    make('switch', s, {
      subject: lower(s.named[0]),
      cases: s.children('switch_expression_arm').map(switchCase),
    }),
});
