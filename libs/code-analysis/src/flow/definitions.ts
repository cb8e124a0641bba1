import type { FunctionNode, NodeOf } from '../ir/ir.js';
import { type ClassInfo, type Closure, mapTaints, Scope, type Value } from '../values/value.js';
import type { Run } from './run.js';

export function defineFunction(run: Run, node: FunctionNode): Value {
  const { scope, depth, closure: around } = run.frame;
  const cell = node.declared ? scope.own(node.name) : undefined;
  const earlier = scope.owner ? cell?.value?.closure : undefined;
  const closure: Closure = { node, scope, owner: scope.owner, overload: earlier };
  const value: Value = { taints: [], closure, path: node.name };
  if (cell) run.store.set(cell, value);
  // A function inside a helper is analysed when the helper is, not once for each of its callers.
  if ((depth === 0 || around?.node.isPrivate) && !run.queued.has(node)) {
    run.queued.add(node);
    run.pending.push(closure);
  }
  return value;
}

function forget(run: Run, name: string, value: Value): Value {
  const isUnsure =
    run.frame.unit.reassigned.has(name) &&
    (value.constant !== undefined || value.truthy !== undefined);
  if (isUnsure)
    return {
      taints: value.taints,
      text: typeof value.constant === 'string' ? value.constant : undefined,
    };
  if (!value.fields || value.fields.size > 100) return value;
  const fields = [...value.fields].map(
    ([key, field]) => [key, field.fields ? field : forget(run, key, field)] as const,
  );
  return { ...value, fields: new Map(fields) };
}

/** Another function may have changed these variables by the time that one of them runs. */
export function forgetChangeable(run: Run, scope: Scope): void {
  for (const [name, cell] of scope.cells) {
    if (cell.value) run.store.set(cell, forget(run, name, cell.value));
  }
}

/** An object as its methods see it: its fields come from a constructor call that is not in view. */
export function asBuiltElsewhere(run: Run, instance: Value): Value {
  return mapTaints(forget(run, '', instance), (taints) =>
    taints.map((one) => (one.origin === 'parameter' ? { ...one, origin: 'unknown' } : one)),
  );
}

/** Where the top of a file keeps each of its classes, however deeply that is nested. */
export const classKey = (name: string): string => `class ${name.replace(/.*:/, '')}`;

/** Go and Rust add methods to a type in several places, so a class may be defined again. */
export function defineClass(run: Run, node: NodeOf<'class'>): Value {
  const outer = run.frame;
  for (const decorator of node.decorators) run.evaluate(decorator);
  const cell = outer.scope.own(node.name);
  const known = node.name === '' ? undefined : cell.value?.type;
  const type: ClassInfo = known ?? {
    name: node.name,
    bases: node.bases,
    node,
    scope: new Scope(outer.scope),
  };
  type.scope.owner = type;
  const value: Value = { taints: [], type, path: node.name };
  run.store.set(cell, value);
  if (outer.depth === 0) run.store.set(outer.scope.root.own(classKey(node.name)), value);

  const wasLive = run.store.isLive;
  run.store.isLive = true;
  run.frame = { ...outer, scope: type.scope };
  run.evaluate({ kind: 'block', start: node.start, end: node.end, body: node.members });
  if (!known) forgetChangeable(run, type.scope);
  run.frame = outer;
  run.store.isLive = wasLive;
  return value;
}

/** `node:fs/promises` gives `fs.promises`. */
export function modulePath(specifier: string): string {
  return specifier.replace(/^node:|^@/, '').replaceAll('/', '.');
}
