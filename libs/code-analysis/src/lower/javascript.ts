import { type Entry, type FunctionNode, make, type Node, type Parameter } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';
import { exported, imports } from './javascript-modules.js';

function key(syntax: Syntax | undefined): Node {
  if (syntax?.type.endsWith('identifier')) return ir.literal(syntax, syntax.text);
  return lower(syntax);
}

function entry(syntax: Syntax): Entry {
  if (syntax.type.startsWith('shorthand')) {
    return { key: ir.literal(syntax, syntax.text), value: ir.identifier(syntax) };
  }
  if (syntax.type === 'object_assignment_pattern' && syntax.named[0]) return entry(syntax.named[0]);
  if (syntax.type === 'method_definition') {
    return { key: key(syntax.field('name')), value: lowerFunction(syntax, false) };
  }
  if (!syntax.field('key')) return { key: null, value: lower(syntax.named[0]) };
  return {
    key: key(syntax.field('key')),
    value: named(syntax.field('value'), syntax.textOf('key')),
  };
}

function decoratorsOf(syntax: Syntax): Node[] {
  return syntax.children('decorator').map(lower);
}

function parameter(syntax: Syntax): Parameter {
  const pattern = syntax.field('pattern') ?? syntax.field('left') ?? syntax;
  const initial = syntax.field('value') ?? syntax.field('right');
  return {
    target: lower(pattern),
    type: ir.typeName(syntax.field('type')),
    initial: initial && lower(initial),
    decorators: decoratorsOf(syntax),
    rest: pattern.type === 'rest_pattern',
  };
}

/** TypeScript makes a field of a constructor's parameter that is `private`, `readonly` or the like. */
function withParameterFields(syntax: Syntax, body: Node): Node {
  const fields = (syntax.field('parameters')?.named ?? [])
    .filter((one) => one.child('accessibility_modifier') ?? one.child('readonly'))
    .map((one) => ir.setField(one, one.textOf('pattern'), lower(one.field('pattern'))));
  return fields.length === 0 ? body : ir.block(body, [...fields, body]);
}

function lowerFunction(syntax: Syntax, declared: boolean): FunctionNode {
  const body = syntax.field('body');
  const name = syntax.textOf('name');
  return make('function', syntax, {
    name,
    parameters: (syntax.field('parameters')?.named ?? syntax.fields('parameter')).map(parameter),
    body: name === 'constructor' ? withParameterFields(syntax, lower(body)) : lower(body),
    decorators: decoratorsOf(syntax),
    declared,
    yieldsBody: body?.type !== 'statement_block',
    isPrivate: name.startsWith('#') || syntax.child('accessibility_modifier')?.text === 'private',
  });
}

/** A function without a name takes that of what it is assigned to. */
function named(syntax: Syntax | undefined, name: string): Node {
  const node = lower(syntax);
  if (node.kind === 'function' || node.kind === 'class') node.name ||= name;
  return node;
}

function variable(syntax: Syntax): Node {
  const target = syntax.field('name') ?? syntax.field('property');
  const value = syntax.field('value') && named(syntax.field('value'), target?.text ?? '');
  return ir.declare(syntax, lower(target), value, ir.typeName(syntax.field('type')));
}

function lowerClass(syntax: Syntax): Node {
  const members: Node[] = [];
  // TypeScript's grammar puts a method's decorators in front of it, not inside.
  let pending: Node[] = [];
  for (const child of syntax.field('body')?.named ?? []) {
    const node = lower(child);
    if (child.type === 'decorator') pending.push(node);
    else {
      if (node.kind === 'function') node.decorators.push(...pending);
      members.push(node);
      pending = [];
    }
  }
  const base = /extends\s+([\w.]+)/.exec(syntax.child('class_heritage')?.text ?? '')?.[1];
  const shape = { members, bases: base ? [base] : [], decorators: decoratorsOf(syntax) };
  return make('class', syntax, { name: syntax.textOf('name'), ...shape });
}

function template(syntax: Syntax): Node {
  const part = (child: Syntax): Node =>
    child.type === 'template_substitution'
      ? lower(child)
      : ir.literal(child, ir.unescape(child.text));
  return ir.text(syntax, syntax.named.map(part));
}

function call(syntax: Syntax): Node {
  const callee = lower(syntax.field('function') ?? syntax.field('constructor'));
  const given = syntax.field('arguments');
  // The grammar reads `await (a).b()` as a call to a function named `await`.
  if (callee.kind === 'name' && callee.name === 'await') return lower(given);
  // A tag gets the values apart from the text, which is what makes sql`` and html`` safe.
  if (given?.type === 'template_string') {
    const values = given.children('template_substitution').map(lower);
    if (syntax.textOf('function') === 'String.raw') return template(given);
    return ir.builtin(syntax, 'tagged template', [callee, ...values]);
  }
  const args = ir.positional(given?.named.map(lower) ?? []);
  return make('call', syntax, { callee, args, isNew: syntax.type === 'new_expression' });
}

function jsxTag(syntax: Syntax): Node {
  const entries = syntax.fields('attribute').map((attribute): Entry => {
    const [name, value] = attribute.named;
    if (attribute.type !== 'jsx_attribute') return { key: null, value: lower(attribute) };
    return { key: key(name), value: value ? lower(value) : ir.literal(attribute, true) };
  });
  return make('record', syntax, { entries, base: ir.name(syntax, `jsx.${syntax.textOf('name')}`) });
}

function lowerTry(syntax: Syntax): Node {
  const handlers = syntax.fields('handler').map((handler) => ({
    target: lower(handler.field('parameter')),
    body: lower(handler.field('body')),
  }));
  const cleanup = lower(syntax.field('finalizer'));
  return make('try', syntax, { body: lower(syntax.field('body')), handlers, cleanup });
}

function lowerSwitch(syntax: Syntax): Node {
  const cases = (syntax.field('body')?.named ?? []).map((one) => ({
    tests: one.fields('value').map(lower),
    body: ir.block(one, one.fields('body').map(lower)),
  }));
  return make('switch', syntax, {
    subject: lower(syntax.field('value')),
    cases,
    fallsThrough: true,
  });
}

export const lower: ir.Lower = ir.createLowering({
  'property_identifier private_property_identifier super import': ir.identifier,
  number: ir.number,
  string: ir.quoted,
  template_string: template,
  regex: (s) => make('regex', s, { pattern: s.textOf('pattern'), flags: s.textOf('flags') }),
  'array array_pattern': (s) => ir.list(s, s.named.map(lower)),
  'object object_pattern': (s) => make('record', s, { entries: s.named.map(entry) }),
  spread_element: (s) => make('spread', s, { value: lower(s.named[0]) }),
  member_expression: (s) => ir.member(s, lower(s.field('object')), s.field('property')),
  subscript_expression: (s) =>
    make('index', s, { object: lower(s.field('object')), index: lower(s.field('index')) }),
  'call_expression new_expression': call,
  unary_expression(s) {
    const [operator, operand] = [s.textOf('operator'), lower(s.field('argument'))];
    if (operator === '+') return ir.builtin(s, 'Number', [operand]);
    return operator.length > 1
      ? ir.builtin(s, operator, [operand])
      : ir.unary(s, operator, operand);
  },
  'as_expression satisfies_expression assignment_pattern': (s) => lower(s.named[0]),
  type_assertion: (s) => lower(s.named.at(-1)),
  assignment_expression(s) {
    const target = lower(s.field('left'));
    return ir.assign(s, target, '=', named(s.field('right'), 'name' in target ? target.name : ''));
  },
  sequence_expression: (s) => ir.block(s, s.named.map(lower)),
  'variable_declarator field_definition public_field_definition': variable,
  'function_declaration generator_function_declaration method_definition': (s) =>
    lowerFunction(s, true),
  'function_expression generator_function arrow_function': (s) => lowerFunction(s, false),
  'class class_declaration abstract_class_declaration': lowerClass,
  import_statement: imports,
  export_statement(s) {
    const inner = s.field('declaration') ?? s.field('value');
    const node = inner && lower(inner);
    if (node?.kind === 'class') node.decorators.push(...decoratorsOf(s));
    const value = node?.kind === 'assign' ? node.value : node;
    if (value?.kind === 'function') value.isExported = true;
    return exported(s, node);
  },
  for_in_statement: (s) =>
    make('loop', s, {
      target: lower(s.field('left')),
      over: lower(s.field('right')),
      body: lower(s.field('body')),
    }),
  try_statement: lowerTry,
  switch_statement: lowerSwitch,
  'jsx_opening_element jsx_self_closing_element': jsxTag,
  'jsx_element jsx_fragment': (s) => ir.builtin(s, 'jsx element', s.named.map(lower)),
  [`interface_declaration type_alias_declaration ambient_declaration function_signature
    method_signature abstract_method_signature type_annotation jsx_closing_element`]: ir.nothing,
});
