import { type Case, type Entry, make, type Node, type Parameter } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';
import { macro, tokenArguments } from './rust-macros.js';

/** Attributes come before the item that they belong to, as its siblings. */
function items(syntax: Syntax | undefined): Node[] {
  let attributes: Node[] = [];
  return (syntax?.named ?? []).flatMap((child) => {
    const node = lower(child);
    if (child.type === 'attribute_item') {
      attributes.push(node);
      return [];
    }
    if (node.kind === 'function') node.decorators = attributes;
    attributes = [];
    return [node];
  });
}

function parameter(syntax: Syntax): Parameter {
  const type = syntax.field('type');
  // The extractor in `Path<u32>` has parsed the value, so its inner type is what counts.
  const parsed = /^[\w:]+<([iu]\d+|usize|Uuid)>$/.exec(type?.text ?? '')?.[1];
  return { target: lower(syntax.field('pattern') ?? syntax), type: parsed ?? ir.typeName(type) };
}

function lowerFunction(syntax: Syntax): Node {
  const written = syntax.field('parameters')?.named ?? [];
  return make('function', syntax, {
    name: syntax.textOf('name'),
    parameters: written.filter(({ type }) => !/^(self_p|attribute)/.test(type)).map(parameter),
    body: lower(syntax.field('body')),
    decorators: [],
    declared: syntax.type === 'function_item',
    yieldsBody: true,
  });
}

function uses(syntax: Syntax | undefined, prefix: string): Node[] {
  if (!syntax) return [];
  if (syntax.type === 'use_wildcard')
    return [ir.use(syntax, '*', prefix + (syntax.named[0]?.text ?? '').replaceAll('::', '.'))];
  if (syntax.type === 'use_list') return syntax.named.flatMap((one) => uses(one, prefix));
  const written = (syntax.type.includes('use_') ? syntax.field('path') : syntax)?.text ?? '';
  const path = (prefix + written.replaceAll('::', '.')).replace(/\.self$/, '');
  if (syntax.type === 'scoped_use_list') return uses(syntax.field('list'), `${path}.`);
  const local = syntax.textOf('alias') || path.slice(path.lastIndexOf('.') + 1);
  return [ir.use(syntax, local, path)];
}

function field(syntax: Syntax): Entry {
  const name = syntax.field('field') ?? syntax.field('name') ?? syntax.named[0] ?? syntax;
  if (syntax.type === 'base_field_initializer') return { key: null, value: lower(name) };
  const value = syntax.field('value') ?? syntax.field('pattern');
  return { key: ir.literal(name, name.text), value: value ? lower(value) : ir.identifier(name) };
}

function struct(syntax: Syntax): Node {
  const members = (syntax.field('body')?.children('field_declaration') ?? []).map((one) =>
    ir.declare(one, ir.name(one, one.textOf('name')), undefined, ir.typeName(one.field('type'))),
  );
  return make('class', syntax, { name: syntax.textOf('name'), bases: [], members, decorators: [] });
}

function variable(syntax: Syntax): Node {
  const target = lower(syntax.field('pattern') ?? syntax.field('name'));
  const value = syntax.field('value') && lower(syntax.field('value'));
  const declared = ir.declare(syntax, target, value, ir.typeName(syntax.field('type')));
  const otherwise = syntax.field('alternative');
  if (!otherwise) return declared;
  return make('if', syntax, { test: ir.not(syntax, declared), then: lower(otherwise) });
}

const SUBJECT = 'matched value';

function arm(syntax: Syntax): Case {
  const pattern = syntax.field('pattern')?.named[0];
  const body = lower(syntax.field('value'));
  if (!pattern) return { tests: [], body };
  const options = (one: Syntax): Syntax[] =>
    one.type === 'or_pattern' ? one.named.flatMap(options) : [one];
  if (/literal|or_pattern/.test(pattern.type)) return { tests: options(pattern).map(lower), body };
  const bound = ir.declare(pattern, lower(pattern), ir.name(pattern, SUBJECT));
  return { tests: [ir.nothing(pattern)], body: ir.block(syntax, [bound, body]) };
}

function lowerMatch(syntax: Syntax): Node {
  const subject = ir.declare(syntax, ir.name(syntax, SUBJECT), lower(syntax.field('value')));
  const cases = syntax.field('body')?.children('match_arm').map(arm) ?? [];
  // A match covers every value, so what no other arm takes goes to the last.
  const last = cases.at(-1);
  if (last) last.tests = [];
  return make('switch', syntax, { subject, cases });
}

function call(syntax: Syntax): Node {
  const callee = lower(syntax.field('function'));
  const args = ir.positional(syntax.field('arguments')?.named.map(lower) ?? []);
  return make('call', syntax, { callee, args });
}

export const lower: ir.Lower = ir.createLowering({
  'type_identifier primitive_type crate super': ir.identifier,
  'integer_literal float_literal': ir.number,
  char_literal: ir.quoted,
  string_literal: (s) => ir.literal(s, ir.unescape(s.named.map(({ text }) => text).join(''))),
  raw_string_literal: (s) => ir.literal(s, s.named[0]?.text ?? ''),
  'array_expression tuple_expression tuple_pattern slice_pattern': (s) =>
    s.field('length') ? ir.builtin(s, 'new array', []) : ir.list(s, s.named.map(lower)),
  tuple_struct_pattern: (s) =>
    s.named.length === 2 ? lower(s.named[1]) : ir.list(s, s.named.slice(1).map(lower)),
  struct_pattern: (s) => make('record', s, { entries: s.children('field_pattern').map(field) }),
  struct_expression: (s) =>
    make('record', s, {
      base: make('call', s, { callee: lower(s.field('name')), args: [] }),
      entries: s.field('body')?.named.map(field) ?? [],
    }),
  'scoped_identifier scoped_type_identifier': (s) =>
    ir.member(s, lower(s.field('path')), s.field('name')),
  field_expression: (s) => ir.member(s, lower(s.field('value')), s.field('field')),
  index_expression: (s) =>
    make('index', s, { object: lower(s.named[0]), index: lower(s.named[1]) }),
  generic_type: (s) => lower(s.named[0]),
  generic_function(s) {
    const callee = lower(s.field('function'));
    const isText = /String|Url|Path|Value/.test(s.textOf('type_arguments'));
    const parsesScalar = callee.kind === 'member' && callee.name === 'parse' && !isText;
    return parsesScalar ? { ...callee, name: 'parse scalar' } : callee;
  },
  'reference_expression mut_pattern ref_pattern reference_pattern': (s) => lower(s.named.at(-1)),
  call_expression: call,
  macro_invocation: (s) => macro(lower(s.field('macro')), s.child('token_tree'), lower),
  attribute: (s) =>
    make('call', s, {
      callee: lower(s.named[0]),
      args: tokenArguments(s.field('arguments'), lower),
    }),
  type_cast_expression: (s) =>
    make('cast', s, { type: s.textOf('type'), value: lower(s.field('value')) }),
  compound_assignment_expr: (s) =>
    ir.assign(s, lower(s.field('left')), s.textOf('operator'), lower(s.field('right'))),
  'let_declaration let_condition const_item static_item': variable,
  'function_item closure_expression': lowerFunction,
  impl_item: (s) =>
    make('class', s, {
      name: ir.typeName(s.field('type')) ?? '',
      bases: [],
      members: items(s.field('body')),
      decorators: [],
    }),
  use_declaration: (s) => ir.block(s, uses(s.field('argument'), '')),
  'source_file block declaration_list': (s) => ir.block(s, items(s)),
  struct_item: struct,
  'enum_item type_item macro_definition function_signature_item': ir.nothing,
  for_expression: (s) =>
    make('loop', s, {
      target: lower(s.field('pattern')),
      over: lower(s.field('value')),
      body: lower(s.field('body')),
    }),
  match_expression: lowerMatch,
});
