// Reading and writing the items and fields of a value.
import { guessed, narrowed, union } from './taint.js';
import {
  carrying,
  CLEAN,
  constant,
  join,
  joinAll,
  listOf,
  mapTaints,
  recordOf,
  stringIn,
  type Value,
} from './value.js';

/** A write copies the container, so a larger one is kept as a summary. */
const MAX_SLOTS = 48;
/** A module's exports are written one by one. */
const MAX_FUNCTION_SLOTS = 300;

const elements = new WeakMap<Value, Value>();

/** Any one of the things that a value holds. */
export function anyElement(container: Value): Value {
  const { items, fields, rest } = container;
  if (!items && !fields) return carrying(container.taints);
  const all = [...(items ?? []), ...(fields?.values() ?? []), ...(rest ? [rest] : [])];
  // A container may be filled elsewhere too, so what it gives is never taken for a constant.
  const element = elements.get(container) ?? {
    ...joinAll(all),
    constant: undefined,
    truthy: undefined,
  };
  elements.set(container, element);
  return element;
}

export function readSlot(container: Value, key: Value): Value {
  const { constant: slot } = key;
  if (slot === undefined || slot === null) return anyElement(container);
  const text = stringIn(container);
  if (text !== undefined && typeof slot === 'number') return constant(text.at(slot) ?? '');
  const { items, fields, rest } = container;
  if (!items && !fields) return carrying(narrowed(container.taints, `.${slot}`));
  const isExact = typeof slot === 'number' && (slot >= 0 || !rest);
  const found = fields?.get(String(slot)) ?? (isExact ? items?.at(slot) : undefined);
  if (found) return found;
  return rest ? { text: rest.text, taints: narrowed(rest.taints, `.${slot}`) } : CLEAN;
}

/** What the container held before we knew its shape. */
function restOf(container: Value): Value | undefined {
  if (container.items ?? container.fields) return container.rest;
  return container.taints.length > 0 ? carrying(container.taints) : undefined;
}

export function addSomewhere(container: Value, value: Value): Value {
  const known = restOf(container);
  const added = { ...value, constant: undefined, truthy: undefined };
  return {
    ...container,
    constant: undefined,
    items: container.items ?? (container.fields ? undefined : []),
    taints: union(container.taints, value.taints),
    rest: known ? join(known, added) : added,
  };
}

export function addLast(container: Value, value: Value): Value {
  const { items, rest, path } = container;
  if (!items || rest || items.length >= MAX_SLOTS) return addSomewhere(container, value);
  return { ...listOf([...items, value]), path };
}

export function writeSlot(container: Value, key: Value, value: Value): Value {
  const { items, fields, path, type, closure, declared, link, site } = container;
  const room = value.closure ? MAX_FUNCTION_SLOTS : MAX_SLOTS;
  const { constant: slot } = key;
  // With its key lost, any later read may or may not be of this value.
  if (slot === undefined || (fields?.size ?? 0) >= room)
    return addSomewhere(container, mapTaints(value, guessed));
  if (items && typeof slot === 'number' && slot >= 0 && slot < Math.min(items.length, MAX_SLOTS)) {
    return listOf(items.with(slot, value), container.rest);
  }
  if (items?.length) return addSomewhere(container, value);
  const written = new Map(fields).set(String(slot), value);
  return { ...recordOf(written, restOf(container)), path, type, closure, declared, link, site };
}
