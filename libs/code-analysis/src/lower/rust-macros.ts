// The grammar leaves a macro's arguments as bare tokens. This reads the expressions that are
// common there: literals, paths, fields, calls and nested macros.
import { type Argument, make, type Node, stringOf } from '../ir/ir.js';
import type { Syntax } from '../syntax/tree.js';
import * as ir from './build.js';

function split(tree: Syntax): Syntax[][] {
  const groups: Syntax[][] = [[]];
  for (const token of tree.all.slice(1, -1)) {
    if (token.type === ',' || token.type === ';') groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups.filter((group) => group.length > 0);
}

function applyGroup(node: Node | undefined, group: Syntax, lower: ir.Lower): Node {
  const args = tokenArguments(group, lower);
  const values = args.map(({ value }) => value);
  if (!node) return ir.list(group, values);
  const span = { start: node.start, end: group.end };
  if (group.all[0]?.type !== '[') return make('call', span, { callee: node, args });
  return make('index', span, { object: node, index: values[0] ?? ir.nothing(group) });
}

function expression(tokens: Syntax[], lower: ir.Lower): Node {
  const parts: Node[] = [];
  let node: Node | undefined;
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1]?.type;
    if (token.type === 'token_tree') {
      const isMacro = previous === '!' && node && 'name' in node;
      node = isMacro && node ? macro(node, token, lower) : applyGroup(node, token, lower);
    } else if (node && (previous === '.' || previous === '::')) {
      node = ir.member({ start: node.start, end: token.end }, node, token);
    } else if (/^(identifier|self)$|literal$/.test(token.type)) {
      if (node) parts.push(node);
      node = lower(token);
    }
  }
  if (!node) return ir.nothing(tokens[0]);
  return parts.length === 0 ? node : make('other', node, { parts: [...parts, node] });
}

export function tokenArguments(tree: Syntax | undefined, lower: ir.Lower): Argument[] {
  return (tree ? split(tree) : []).map((tokens) =>
    tokens[1]?.type === '='
      ? { name: tokens[0]?.text, value: expression(tokens.slice(2), lower) }
      : { value: expression(tokens, lower) },
  );
}

/** A macro is a call whose name ends in `!`. A format's `{name}` becomes a named argument. */
export function macro(path: Node, tree: Syntax | undefined, lower: ir.Lower): Node {
  if (!tree || (path.kind !== 'name' && path.kind !== 'member')) return ir.nothing(path);
  const span = { start: path.start, end: tree.end };
  const args = tokenArguments(tree, lower);
  const values = args.map(({ value }) => value);
  if (path.name === 'vec') return ir.list(span, values);
  const format = stringOf(values[0]) ?? stringOf(values[1]) ?? '';
  for (const [, name = ''] of format.matchAll(/\{([A-Za-z_]\w*)[:}]/g)) {
    if (!args.some((given) => given.name === name)) args.push({ name, value: ir.name(span, name) });
  }
  return make('call', span, { callee: { ...path, name: `${path.name}!` }, args });
}
