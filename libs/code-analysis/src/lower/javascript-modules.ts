// Imports and exports of JavaScript. An export is a name at the top of its file, so only those that
// rename something need a statement.
import { make, type Node } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

const moduleOf = (syntax: Syntax): string => syntax.textOf('source').slice(1, -1);

function binding(syntax: Syntax, local: string, from: string, name?: string): Node {
  const path = name === undefined || name === 'default' ? from : `${from}.${name}`;
  return make('import', syntax, { local, path, from, names: name === undefined ? [] : [name] });
}

const localName = (specifier: Syntax): string =>
  specifier.textOf('alias') || specifier.textOf('name');

export function imports(syntax: Syntax): Node {
  const required = syntax.child('import_require_clause');
  if (required) return binding(syntax, required.named[0]?.text ?? '', moduleOf(required));
  const from = moduleOf(syntax);
  const bindings = (syntax.child('import_clause')?.named ?? []).flatMap((clause) => {
    if (clause.type === 'identifier') return binding(syntax, clause.text, from, 'default');
    if (clause.type !== 'named_imports') return binding(syntax, clause.named[0]?.text ?? '', from);
    return clause.named.map((one) => binding(syntax, localName(one), from, one.textOf('name')));
  });
  return ir.block(syntax, bindings);
}

function reExports(syntax: Syntax): Node[] {
  const from = moduleOf(syntax);
  const listed = syntax.child('export_clause')?.named;
  if (listed) return listed.map((one) => binding(syntax, localName(one), from, one.textOf('name')));
  return [binding(syntax, syntax.child('namespace_export')?.named[0]?.text ?? '*', from)];
}

/** `inner` is the declaration or the value that the statement holds, if any. */
export function exported(syntax: Syntax, inner: Node | undefined): Node {
  const declare = (name: string, value: Node): Node =>
    ir.declare(syntax, ir.name(syntax, name), value);
  if (syntax.field('source')) return ir.block(syntax, reExports(syntax));
  if (inner) return syntax.child('default') ? declare('default', inner) : inner;
  const renamed = syntax.child('export_clause')?.named.filter((one) => one.field('alias')) ?? [];
  return ir.block(
    syntax,
    renamed.map((one) => declare(localName(one), ir.name(one, one.textOf('name')))),
  );
}
