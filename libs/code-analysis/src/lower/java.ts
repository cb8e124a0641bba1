import { type Argument, type Case, make, type Node, type Parameter } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

function annotationArgument(syntax: Syntax): Argument {
  if (syntax.type !== 'element_value_pair') return { value: lower(syntax) };
  return { name: syntax.textOf('key'), value: lower(syntax.field('value')) };
}

function annotationsOf(syntax: Syntax): Node[] {
  return (syntax.child('modifiers')?.named ?? []).map((annotation) =>
    make('call', annotation, {
      callee: ir.name(annotation, annotation.textOf('name')),
      args: annotation.field('arguments')?.named.map(annotationArgument) ?? [],
    }),
  );
}

function parameter(syntax: Syntax): Parameter {
  const name = (syntax.child('variable_declarator') ?? syntax).field('name') ?? syntax;
  return {
    target: lower(name),
    type: ir.parameterType(syntax.field('type')),
    decorators: annotationsOf(syntax),
    rest: syntax.type === 'spread_parameter',
  };
}

function lowerFunction(syntax: Syntax): Node {
  const [given, body] = [syntax.field('parameters'), syntax.field('body')];
  if (!body) return ir.block(syntax, annotationsOf(syntax));
  const isLambda = syntax.type === 'lambda_expression';
  return make('function', syntax, {
    name: syntax.type === 'constructor_declaration' ? 'constructor' : syntax.textOf('name'),
    parameters: (given?.type === 'identifier' ? [given] : (given?.named ?? [])).map(parameter),
    body: lower(body),
    decorators: annotationsOf(syntax),
    declared: !isLambda,
    yieldsBody: isLambda && body.type !== 'block',
    isPrivate: syntax.child('modifiers')?.child('private') !== undefined,
  });
}

function lowerClass(syntax: Syntax): Node {
  const parents = [syntax.field('superclass'), syntax.field('interfaces')?.named[0]];
  const bases = parents
    .flatMap((parent) => parent?.named ?? [])
    .flatMap((t) => ir.typeName(t) ?? []);
  return make('class', syntax, {
    name: syntax.textOf('name'),
    bases: syntax.type === 'enum_declaration' ? ['Enum'] : bases,
    members: (syntax.field('body') ?? syntax).named.map(lower),
    decorators: annotationsOf(syntax),
  });
}

function variables(syntax: Syntax): Node {
  const type = ir.typeName(syntax.field('type'));
  const declarators = syntax.type === 'resource' ? [syntax] : syntax.fields('declarator');
  const declared = declarators.map((one) =>
    ir.declare(
      one,
      lower(one.field('name')),
      one.field('value') && lower(one.field('value')),
      type,
    ),
  );
  return ir.block(syntax, declared);
}

function argumentsOf(syntax: Syntax): Argument[] {
  return ir.positional(syntax.field('arguments')?.named.map(lower) ?? []);
}

function invocation(syntax: Syntax): Node {
  const [object, name] = [syntax.field('object'), syntax.field('name')];
  const callee = object ? ir.member(syntax, lower(object), name) : lower(name);
  return make('call', syntax, { callee, args: argumentsOf(syntax) });
}

function creation(syntax: Syntax): Node {
  const callee = ir.name(syntax, ir.typeName(syntax.field('type')) ?? '');
  const call = make('call', syntax, { callee, args: argumentsOf(syntax), isNew: true });
  const body = syntax.child('class_body');
  return body ? ir.block(syntax, [lowerClass(body), call]) : call;
}

function arrayCreation(syntax: Syntax): Node {
  if (syntax.field('value')) return lower(syntax.field('value'));
  return ir.builtin(syntax, 'new array', syntax.fields('dimensions').map(lower));
}

function switchCase(syntax: Syntax): Case {
  const statements = syntax.named.filter(({ type }) => type !== 'switch_label');
  return {
    tests: syntax.children('switch_label').flatMap((label) => label.named.map(lower)),
    body: ir.block(syntax, statements.map(lower)),
  };
}

function lowerTry(syntax: Syntax): Node {
  const handlers = syntax.children('catch_clause').map((clause) => ({
    target: lower(clause.child('catch_formal_parameter')?.field('name')),
    body: lower(clause.field('body')),
  }));
  const body = ir.block(syntax, [lower(syntax.field('resources')), lower(syntax.field('body'))]);
  return make('try', syntax, { body, handlers, cleanup: lower(syntax.child('finally_clause')) });
}

export const lower: ir.Lower = ir.createLowering({
  super: ir.identifier,
  'decimal_integer_literal hex_integer_literal octal_integer_literal decimal_floating_point_literal':
    ir.number,
  character_literal: ir.quoted,
  string_literal: (s) => ir.literal(s, ir.unescape(s.named.map(({ text }) => text).join(''))),
  'array_initializer element_value_array_initializer': (s) => ir.list(s, s.named.map(lower)),
  array_creation_expression: arrayCreation,
  field_access: (s) => ir.member(s, lower(s.field('object')), s.field('field')),
  method_reference: (s) => ir.member(s, lower(s.named[0]), s.all.at(-1)),
  class_literal: (s) => ir.name(s, s.text),
  array_access: (s) =>
    make('index', s, { object: lower(s.field('array')), index: lower(s.field('index')) }),
  method_invocation: invocation,
  object_creation_expression: creation,
  cast_expression: (s) =>
    make('cast', s, { type: ir.typeName(s.field('type')) ?? '', value: lower(s.field('value')) }),
  instanceof_expression(s) {
    const value = lower(s.field('left'));
    const bound = ir.declare(s, lower(s.field('name')), value, ir.typeName(s.field('right')));
    return ir.block(s, [bound, ir.nothing(s)]);
  },
  'local_variable_declaration field_declaration constant_declaration resource': variables,
  'method_declaration constructor_declaration lambda_expression': lowerFunction,
  'class_declaration interface_declaration enum_declaration record_declaration': lowerClass,
  import_declaration(s) {
    const path = s.named[0];
    if (!path) return ir.nothing(s);
    return ir.use(s, s.child('asterisk') ? '*' : path.textOf('name'), path.text);
  },
  package_declaration: ir.nothing,
  enhanced_for_statement: (s) =>
    make('loop', s, {
      target: ir.declare(s, lower(s.field('name')), undefined, ir.typeName(s.field('type'))),
      over: lower(s.field('value')),
      body: lower(s.field('body')),
    }),
  'try_statement try_with_resources_statement': lowerTry,
  switch_expression: (s) =>
    make('switch', s, {
      subject: lower(s.field('condition')),
      cases: s.field('body')?.named.map(switchCase) ?? [],
      fallsThrough: !s.field('body')?.child('switch_rule'),
    }),
});
