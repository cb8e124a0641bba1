// Finds the function that a route's registration names.
import { visibleName } from '../flow/classes.js';
import { methodOf, peek } from '../flow/names.js';
import type { Call } from '../flow/run.js';
import { type FunctionNode, lastSegment, type Node, stringOf } from '../ir/ir.js';

/** Laravel names a controller and its method in a list, or in one string. */
function controllerMethod({ run }: Call, node: Node): FunctionNode | undefined {
  const { scope, unit } = run.frame;
  const [first, second] = node.kind === 'list' ? node.items : [];
  const [name = '', method = stringOf(second)] = stringOf(node)?.split('@') ?? [];
  const controller =
    first?.kind === 'member'
      ? peek(run, scope, first.object)
      : visibleName(run, unit, scope, lastSegment(name.replaceAll('\\', '.')));
  return controller && method ? methodOf(run, controller, method)?.closure?.node : undefined;
}

/** The function that answers, inside whatever wraps it. */
export function handlerIn(call: Call, node: Node): FunctionNode | undefined {
  if (node.kind === 'function') return node;
  if (call.run.language === 'php' && node.kind !== 'call') return controllerMethod(call, node);
  if (node.kind === 'list') return node.items.slice(-1).map((item) => handlerIn(call, item))[0];
  if (node.kind !== 'call') return peek(call.run, call.run.frame.scope, node)?.closure?.node;
  const isBound = node.callee.kind === 'member' && node.callee.name === 'bind';
  const inner =
    isBound && node.callee.kind === 'member'
      ? [node.callee.object]
      : node.args.map(({ value }) => value).toReversed();
  return inner.map((one) => handlerIn(call, one)).find(Boolean) ?? call.args.at(-1)?.closure?.node;
}
