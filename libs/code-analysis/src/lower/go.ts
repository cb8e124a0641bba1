import { type Case, type Entry, make, type Node, type Parameter } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

function parametersOf(list: Syntax | undefined): Parameter[] {
  return (list?.named ?? []).flatMap((group) => {
    const names = group.fields('name');
    const shared = {
      type: ir.typeName(group.field('type')),
      rest: group.type.startsWith('variadic'),
    };
    if (names.length === 0) return [{ target: ir.nothing(group), ...shared }];
    return names.map((name) => ({ target: ir.identifier(name), ...shared }));
  });
}

function lowerFunction(syntax: Syntax): Node {
  const receiver = syntax.field('receiver')?.named[0];
  const node = make('function', syntax, {
    name: syntax.textOf('name'),
    parameters: parametersOf(syntax.field('parameters')),
    body: lower(syntax.field('body')),
    decorators: [],
    declared: syntax.type !== 'func_literal',
    self: receiver?.textOf('name'),
  });
  const name = ir.typeName(receiver?.field('type'));
  return name ? make('class', syntax, { name, bases: [], members: [node], decorators: [] }) : node;
}

function struct(syntax: Syntax): Node {
  const fields = syntax.child('struct_type')?.named[0];
  if (!fields && !syntax.child('interface_type')) return ir.nothing(syntax);
  // A struct has the methods of those that it embeds.
  const bases = (fields?.named ?? []).flatMap((one) =>
    one.field('name') ? [] : (ir.typeName(one.field('type')) ?? []),
  );
  const members = parametersOf(fields).map(({ target, type }) =>
    ir.declare(target, target, undefined, type),
  );
  return make('class', syntax, { name: syntax.textOf('name'), bases, members, decorators: [] });
}

function several(syntax: Syntax, nodes: Node[]): Node {
  return nodes.length === 1 && nodes[0] ? nodes[0] : ir.list(syntax, nodes);
}

function variable(syntax: Syntax): Node {
  const target = several(syntax, syntax.fields('name').map(lower));
  const value = syntax.field('value') && lower(syntax.field('value'));
  return ir.declare(syntax, target, value, ir.typeName(syntax.field('type')));
}

function composite(syntax: Syntax): Node {
  const type = syntax.field('type');
  const elements = (syntax.field('body') ?? syntax).named;
  const isSequence = /slice|array/.test(type?.type ?? '');
  if (isSequence || elements.some((element) => element.type !== 'keyed_element')) {
    return ir.list(syntax, elements.map(lower));
  }
  const entries = elements.map(({ named: [key, value] }): Entry => {
    const isField = key?.named[0]?.type === 'identifier' && type?.type !== 'map_type';
    return { key: isField ? ir.literal(key, key.text) : lower(key), value: lower(value) };
  });
  const callee = ir.name(syntax, ir.typeName(type) ?? '');
  const base = type?.type === 'map_type' ? undefined : make('call', syntax, { callee, args: [] });
  return make('record', syntax, { entries, base });
}

function call(syntax: Syntax): Node {
  if (syntax.textOf('function') === 'make') return ir.builtin(syntax, 'new array', []);
  const args = ir.positional(syntax.field('arguments')?.named.map(lower) ?? []);
  return make('call', syntax, { callee: lower(syntax.field('function')), args });
}

function lowerImport(syntax: Syntax): Node {
  const from = syntax.textOf('path').slice(1, -1);
  const path = from
    .replace(/[./]v\d+$/, '')
    .replace(/\/go-|-go$/, (match) => (match === '/go-' ? '/' : ''));
  const local = syntax.textOf('name') || path.slice(path.lastIndexOf('/') + 1);
  return make('import', syntax, { local, path, from, names: [] });
}

function lowerFor(syntax: Syntax): Node {
  const [range, clauses] = [syntax.child('range_clause'), syntax.child('for_clause')];
  if (clauses) return ir.countingLoop(syntax, clauses, lower);
  const body = lower(syntax.field('body'));
  if (!range)
    return make('loop', syntax, { body, test: syntax.named[1] && lower(syntax.named[0]) });
  const target = lower(range.field('left')?.named.at(-1));
  return make('loop', syntax, { target, over: lower(range.field('right')), body });
}

function switchCase(syntax: Syntax): Case {
  const tests = syntax.field('value')?.named.map(lower) ?? [ir.nothing(syntax)];
  const steps = [syntax.field('communication'), syntax.child('statement_list')].map(lower);
  return { tests: syntax.type === 'default_case' ? [] : tests, body: ir.block(syntax, steps) };
}

function lowerSwitch(syntax: Syntax): Node {
  const value = syntax.field('value');
  const subject = value ? lower(value) : ir.literal(syntax, true);
  const cases = syntax.named.filter(({ type }) => type.endsWith('_case')).map(switchCase);
  const alias = syntax.fields('alias').map((name) => ir.declare(name, lower(name), subject));
  const node = make('switch', syntax, { subject, cases });
  return ir.block(syntax, [lower(syntax.field('initializer')), ...alias, node]);
}

export const lower: ir.Lower = ir.createLowering({
  'int_literal float_literal': ir.number,
  'interpreted_string_literal rune_literal': ir.quoted,
  raw_string_literal: (s) => ir.literal(s, s.text.slice(1, -1)),
  expression_list: (s) => several(s, s.named.map(lower)),
  'composite_literal literal_value': composite,
  variadic_argument: (s) => make('spread', s, { value: lower(s.named[0]) }),
  selector_expression: (s) => ir.member(s, lower(s.field('operand')), s.field('field')),
  index_expression: (s) =>
    make('index', s, { object: lower(s.field('operand')), index: lower(s.field('index')) }),
  'slice_expression type_assertion_expression type_conversion_expression': (s) =>
    lower(s.field('operand')),
  call_expression: call,
  'var_spec const_spec': variable,
  'short_var_declaration receive_statement': (s) =>
    ir.declare(s, lower(s.field('left')), lower(s.field('right'))),
  assignment_statement: (s) =>
    ir.assign(s, lower(s.field('left')), s.textOf('operator'), lower(s.field('right'))),
  send_statement: (s) => ir.assign(s, lower(s.field('channel')), '=', lower(s.field('value'))),
  'inc_statement dec_statement': (s) => ir.increment(s, lower(s.named[0])),
  'function_declaration method_declaration func_literal': lowerFunction,
  type_spec: struct,
  import_spec: lowerImport,
  statement_list: (s) => ir.block(s, s.named.map(lower)),
  if_statement: (s) =>
    ir.block(s, [
      lower(s.field('initializer')),
      make('if', s, {
        test: lower(s.field('condition')),
        then: lower(s.field('consequence')),
        otherwise: lower(s.field('alternative')),
      }),
    ]),
  for_statement: lowerFor,
  'expression_switch_statement type_switch_statement select_statement': lowerSwitch,
});
