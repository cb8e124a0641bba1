import { type Argument, type Case, make, type Node, type Parameter } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

function string(syntax: Syntax): Node {
  const prefix = syntax.child('string_start')?.text.toLowerCase() ?? '';
  const parts = syntax.named.flatMap((child) => {
    if (child.type === 'interpolation') return [lower(child.field('expression'))];
    if (child.type !== 'string_content') return [];
    return [ir.literal(child, prefix.includes('r') ? child.text : ir.unescape(child.text))];
  });
  return ir.text(syntax, parts);
}

function argument(syntax: Syntax): Argument {
  if (syntax.type !== 'keyword_argument') return { value: lower(syntax) };
  return { name: syntax.textOf('name'), value: lower(syntax.field('value')) };
}

function call(syntax: Syntax): Node {
  const given = syntax.field('arguments');
  const args =
    given?.type === 'argument_list' ? given.named.map(argument) : [{ value: lower(given) }];
  return make('call', syntax, { callee: lower(syntax.field('function')), args });
}

function subscript(syntax: Syntax): Node {
  const [object, index] = [lower(syntax.field('value')), syntax.field('subscript')];
  if (index?.type !== 'slice') return make('index', syntax, { object, index: lower(index) });
  const from = index.all[0]?.type === ':' ? ir.literal(index, 0) : lower(index.named[0]);
  const to = index.named.filter((bound) => bound !== index.all[0]).map(lower);
  return ir.method(syntax, object, 'slice', [from, ...to]);
}

function annotatedType(annotation: Syntax | undefined): string | undefined {
  const text = (annotation?.text ?? '').replace(/^((Optional|Annotated)\[)+/, '');
  // A list of numbers is as harmless as one.
  return (/^(?:list|set)\[(int|float|UUID)\]/i.exec(text) ?? /^([\w.]+)/.exec(text))?.[1];
}

/** A field keeps its annotation when it has a default too. */
function classMember(syntax: Syntax): Node {
  const field = syntax.type === 'assignment' ? syntax : syntax.child('assignment');
  const [annotation, initial] = [field?.field('type'), field?.field('right')];
  if (!field || !annotation || !initial) return lower(syntax);
  return ir.declare(field, lower(field.field('left')), lower(initial), annotatedType(annotation));
}

function parameter(syntax: Syntax): Parameter {
  const target = syntax.field('name') ?? syntax.named[0] ?? syntax;
  const annotation = syntax.field('type');
  const marks = /^Annotated\[/.test(annotation?.text ?? '') ? [lower(annotation)] : [];
  return {
    target: lower(target),
    type: annotatedType(annotation),
    initial: syntax.field('value') && lower(syntax.field('value')),
    decorators: marks,
    rest: syntax.text.startsWith('*'),
  };
}

function lowerFunction(syntax: Syntax): Node {
  const written = syntax.field('parameters')?.named ?? [];
  const all = written.filter(({ type }) => !type.endsWith('separator'));
  const self = ['self', 'cls'].find((word) => word === all[0]?.text);
  const name = syntax.textOf('name');
  return make('function', syntax, {
    name,
    self,
    parameters: all.slice(self ? 1 : 0).map(parameter),
    body: lower(syntax.field('body')),
    decorators: [],
    declared: name !== '',
    yieldsBody: name === '',
    isPrivate: /^_[^_]/.test(name),
  });
}

function decorated(syntax: Syntax): Node {
  const node = lower(syntax.field('definition'));
  if ('decorators' in node) node.decorators = syntax.children('decorator').map(lower);
  return node;
}

function imports(syntax: Syntax): Node {
  const from = syntax.textOf('module_name');
  const bindings = syntax.fields('name').map((one) => {
    const [alias, name] = [one.textOf('alias'), one.textOf('name') || one.text];
    if (from) {
      return make('import', one, {
        local: alias || name,
        path: `${from}.${name}`,
        from,
        names: [name],
      });
    }
    const path = alias ? name : (name.split('.')[0] ?? name);
    return make('import', one, { local: alias || path, path, from: path, names: [] });
  });
  const everything = make('import', syntax, { local: '*', path: from, from, names: [] });
  return syntax.child('wildcard_import') ? everything : ir.block(syntax, bindings);
}

function conditional(syntax: Syntax, rest: Syntax[]): Node {
  if (syntax.type === 'else_clause') return lower(syntax.field('body'));
  return make('if', syntax, {
    test: lower(syntax.field('condition')),
    then: lower(syntax.field('consequence')),
    otherwise: rest[0] && conditional(rest[0], rest.slice(1)),
  });
}

function comparison(syntax: Syntax): Node {
  const [left, right, ...more] = syntax.named.map(lower);
  if (!left || !right || more.length > 0)
    return ir.builtin(syntax, 'bool', syntax.named.map(lower));
  const words = syntax.all.filter((child) => !syntax.named.includes(child));
  const operator = words.map(({ type }) => type).join(' ');
  if (operator === 'not in') return ir.not(syntax, ir.binary(syntax, 'in', left, right));
  return ir.binary(syntax, operator, left, right);
}

function comprehension(syntax: Syntax): Node {
  return syntax.named.slice(1).reduceRight(
    (body, clause) => {
      if (clause.type === 'if_clause')
        return make('if', syntax, { test: lower(clause), then: body });
      const [target, over] = [lower(clause.field('left')), lower(clause.field('right'))];
      return make('loop', syntax, { target, over, body, collects: true });
    },
    lower(syntax.field('body')),
  );
}

function lowerTry(syntax: Syntax): Node {
  const handlers = syntax.children('except_clause').map((clause) => ({
    target: lower(clause.child('as_pattern')?.field('alias')),
    body: lower(clause.child('block')),
  }));
  const body = ir.block(syntax, [lower(syntax.field('body')), lower(syntax.child('else_clause'))]);
  return make('try', syntax, { body, handlers, cleanup: lower(syntax.child('finally_clause')) });
}

function matchCase(syntax: Syntax): Case {
  const pattern = syntax.child('case_pattern');
  const options = pattern?.child('union_pattern')?.named ?? pattern?.named ?? [];
  const tests = options.map((one) =>
    /string|integer/.test(one.type) ? lower(one) : ir.nothing(one),
  );
  return { tests, body: lower(syntax.field('consequence')) };
}

export const lower: ir.Lower = ir.createLowering({
  'integer float': ir.number,
  string,
  concatenated_string: (s) => ir.text(s, s.named.map(lower)),
  'list tuple set expression_list pattern_list tuple_pattern list_pattern pair': (s) =>
    ir.list(s, s.named.map(lower)),
  dictionary: (s) =>
    make('record', s, {
      entries: s.named.map((pair) => ({
        key: pair.type === 'pair' ? lower(pair.field('key')) : null,
        value: lower(pair.field('value') ?? pair.named[0]),
      })),
    }),
  'list_splat dictionary_splat': (s) => make('spread', s, { value: lower(s.named[0]) }),
  attribute: (s) => ir.member(s, lower(s.field('object')), s.field('attribute')),
  subscript,
  call,
  comparison_operator: comparison,
  not_operator: (s) => ir.not(s, lower(s.field('argument'))),
  conditional_expression: (s) =>
    make('if', s, {
      then: lower(s.named[0]),
      test: lower(s.named[1]),
      otherwise: lower(s.named[2]),
    }),
  // An annotation converts nothing, so it counts only for a field, which a framework fills.
  assignment: (s) =>
    s.field('right')
      ? ir.declare(s, lower(s.field('left')), lower(s.field('right')))
      : ir.declare(s, lower(s.field('left')), undefined, annotatedType(s.field('type'))),
  named_expression: (s) => ir.declare(s, lower(s.field('name')), lower(s.field('value'))),
  as_pattern: (s) => ir.declare(s, lower(s.field('alias')), lower(s.named[0])),
  'list_comprehension set_comprehension dictionary_comprehension generator_expression':
    comprehension,
  'function_definition lambda': lowerFunction,
  decorated_definition: decorated,
  class_definition: (s) =>
    make('class', s, {
      name: s.textOf('name'),
      bases: s.field('superclasses')?.named.map(({ text }) => text) ?? [],
      members: s.field('body')?.named.map(classMember) ?? [],
      decorators: [],
    }),
  'import_statement import_from_statement': imports,
  if_statement: (s) => conditional(s, s.fields('alternative')),
  for_statement(s) {
    const [target, over, body] = [s.field('left'), s.field('right'), s.field('body')];
    const loop = make('loop', s, { target: lower(target), over: lower(over), body: lower(body) });
    const otherwise = make('if', s, { test: ir.nothing(s), then: lower(s.field('alternative')) });
    return s.field('alternative') ? ir.block(s, [loop, otherwise]) : loop;
  },
  try_statement: lowerTry,
  match_statement: (s) =>
    make('switch', s, {
      subject: lower(s.field('subject')),
      cases: s.field('body')?.named.map(matchCase) ?? [],
    }),
  assert_statement: (s) =>
    make('if', s, { test: ir.not(s, lower(s.named[0])), then: make('jump', s, { how: 'throw' }) }),
  exec_statement: (s) => ir.builtin(s, 'exec', [lower(s.field('code'))]),
  print_statement: (s) => ir.builtin(s, 'print', s.named.map(lower)),
  'global_statement nonlocal_statement': ir.nothing,
});
