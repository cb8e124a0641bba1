// What a name in the code stands for, found without running anything.
import type { Node, NodeOf } from '../ir/ir.js';
import type { ClassInfo, Scope, Value } from '../values/value.js';
import { findMember, implementationOf, typeOf, visibleName } from './classes.js';
import { extended, resolved } from './modules.js';
import type { Run } from './run.js';

/** In these a method uses the other members of its class by their bare names. */
export const SEES_MEMBERS = new Set(['java', 'cs', 'rb']);

function classAround(scope: Scope | undefined): ClassInfo | undefined {
  return scope && (scope.owner ?? classAround(scope.parent));
}

/** A name that no scope of its file has: an inherited member, or something of another file. */
export function outsideName(run: Run, scope: Scope, node: NodeOf<'name'>): Value | undefined {
  const unit = run.project.unitAt(node);
  if (!unit || node.name.startsWith('$')) return undefined;
  const around = SEES_MEMBERS.has(unit.language) ? classAround(scope) : undefined;
  const inherited = around && findMember(run, around, node.name)?.value;
  return inherited ?? visibleName(run, unit, scope, node.name);
}

/** A method of an object whose class is in the project. */
export function methodOf(run: Run, object: Value, name: string): Value | undefined {
  const type = typeOf(run, object);
  const own = type && findMember(run, type, name)?.value;
  if (own || !type || object.type) return own;
  const isInterface =
    run.project.unitAt(type.node)?.language !== 'go' || type.scope.cells.size === 0;
  return isInterface ? implementationOf(run, { name: type.name, at: type.node }, name) : undefined;
}

export function peek(run: Run, scope: Scope, node: Node): Value | undefined {
  if (node.kind === 'name') {
    const type = node.name === 'this' ? classAround(scope) : undefined;
    if (type) return { taints: [], type };
    const value = scope.find(node.name)?.value;
    return value ? resolved(run, value) : outsideName(run, scope, node);
  }
  const object = node.kind === 'member' ? peek(run, scope, node.object) : undefined;
  if (!object || node.kind !== 'member') return undefined;
  const known = object.fields?.get(node.name) ?? methodOf(run, object, node.name);
  return resolved(run, known ?? { taints: [], link: extended(object.link, node.name) });
}
