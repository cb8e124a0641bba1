// Reading and writing variables, members and indexes.
import {
  type Entry,
  lastSegment,
  make,
  type Node,
  type NodeOf,
  type Span,
  writtenName,
} from '../ir/ir.js';
import { addLast, readSlot, writeSlot } from '../values/contents.js';
import { bits, EVERYTHING } from '../values/hazards.js';
import {
  isFromRequest,
  isKnownSource,
  isRandom,
  isRecord,
  narrowed,
  newTaint,
  type Origin,
  passedThrough,
  withTraits,
} from '../values/taint.js';
import { carrying, type Cell, CLEAN, constant, stringIn, type Value } from '../values/value.js';
import { findMember, injectedType, typeOf, visibleName } from './classes.js';
import { membership, showing } from './guards.js';
import { extended, linkTo, resolved } from './modules.js';
import { methodOf, outsideName, SEES_MEMBERS } from './names.js';
import type { Run } from './run.js';
import { noteFieldWrite } from './records.js';
import { checkComputedWrite, checkSetting } from './sinks.js';

const MAX_PATH_LENGTH = 160;

const SCALAR =
  /^(u?int(eger|\d*)|u?long|short|float\d*|double|decimal|bool(ean)?|number|bigint|[iuf](\d+|size)|[gu]uid\d?|(Positive|NonNegative|Strict)(Int|Float)|Big(Decimal|Integer)|(Local)?Date(Time)?|Literal|con(int|float))$/i;

const isScalarType = (type?: string): boolean => SCALAR.test(lastSegment(type ?? ''));

function extendPath(path: string, name: string): string {
  const whole = `${path}.${name}`;
  return whole.length > MAX_PATH_LENGTH ? whole.slice(0, 60) + whole.slice(-60) : whole;
}

const endingIn = (path: string, name: string): string =>
  path.endsWith(`.${name}`) ? path : extendPath(path, name);

export function fromSource(origin: Origin, path: string, at: Span, key = path): Value {
  return { taints: [newTaint(origin, key, at, path)], path };
}

/** Gives a value the qualified name of its declared type. */
export function typed(run: Run, value: Value, type: string | undefined): Value {
  if (!type || /^(str(ing)?|object|any|FormattableString)$/i.test(lastSegment(type))) return value;
  if (isScalarType(type)) {
    // A number from a request can inject nothing, but it may still be the id of another's record.
    const kept = withTraits(
      value.taints.filter((one) => isRandom(one) || isFromRequest(one)),
      EVERYTHING,
    );
    return value.taints.length === 0 ? value : { ...value, taints: kept };
  }
  const [root = '', ...more] = type.split('.');
  const known = run.frame.scope.find(root)?.value;
  const name = [known?.path ?? root, ...more].join('.');
  const path = value.path ? endingIn(value.path, name) : name;
  const { scope, unit } = run.frame;
  const declared = { name: type, scope, at: { start: unit.base, end: unit.base } };
  const isEnum =
    value.taints.some(isFromRequest) &&
    typeOf(run, { ...CLEAN, declared })?.bases.some((base) => base.endsWith('Enum'));
  return isEnum ? typed(run, value, 'int') : { ...value, path, declared };
}

/** An object that a request or a database filled in, as against one that the code built. */
export const isData = ({ taints, fields }: Value): boolean =>
  !fields && taints.some((one) => isKnownSource(one) || isRecord(one));

/** The class says which type such an object's field has, and nothing about what it holds. */
function dataField(run: Run, object: Value, name: string, { type, value }: Cell): Value {
  const field = typed(run, { taints: narrowed(object.taints, `.${name}`) }, type);
  return { ...field, declared: value?.declared };
}

/** A name that the file does not define: a global, or in a fragment a variable from around it. */
function freeName(run: Run, node: NodeOf<'name'>): Value {
  const { name } = node;
  const source = run.library.sources.find(name)[0];
  if (source && !source.when) return fromSource(source.origin, name, node);
  if (/^\$?(req|request)$/i.test(name))
    return fromSource('request object', name.replace('$', ''), node);
  // Rust names another module without importing it.
  const link = run.language === 'rs' ? linkTo(run, node, '', [name]) : undefined;
  const isVariable = /^\$?[a-z]/.test(name);
  return isVariable
    ? { ...fromSource('unknown', name.replace('$', ''), node), link }
    : { taints: [], path: name };
}

export function readName(run: Run, node: NodeOf<'name'>, isCallee = false): Value {
  const { scope } = run.frame;
  let cell = scope.find(node.name);
  // In Python a method named `open` does not hide the built-in function.
  if (cell?.isField && !SEES_MEMBERS.has(run.language) && !scope.owner) {
    cell = scope.findOutsideClasses(node.name);
  }
  const self = cell?.isField ? scope.find('this')?.value : undefined;
  if (cell && self && isData(self) && !cell.value?.closure && cell.value?.constant === undefined)
    return dataField(run, self, node.name, cell);
  const known = self?.fields?.get(node.name) ?? cell?.value ?? outsideName(run, scope, node);
  if (known) return resolved(run, known);
  return isCallee ? { taints: [], path: node.name } : freeName(run, node);
}

/** An object such as `subprocess` or `db` that is only called is no data of unknown origin. */
export function readReceiver(run: Run, node: Node): Value {
  const value = run.evaluate(node);
  const [taint] = value.taints;
  const isFree = taint?.origin === 'unknown' && taint.trail.at === node && node.kind === 'name';
  return isFree && run.library.isNamespace(node.name) ? { taints: [], path: value.path } : value;
}

function memberInProject(
  run: Run,
  object: Value,
  name: string,
  isCallee: boolean,
): Value | undefined {
  const own = object.fields?.get(name);
  if (own || !(object.type ?? object.declared)) return own;
  if (isCallee) return methodOf(run, object, name);
  const type = typeOf(run, object);
  const cell = type && findMember(run, type, name);
  const unnamed = object.fields ? (object.rest ?? CLEAN) : object;
  if (cell && !cell.value?.closure && isData(unnamed)) return dataField(run, unnamed, name, cell);
  if (cell) return cell.value;
  // Ruby's modules are opened anew in each file that adds a class to them.
  const { unit, scope } = run.frame;
  return run.language === 'rb' && /^[A-Z]/.test(name)
    ? visibleName(run, unit, scope, name)
    : undefined;
}

/** An imported member stays a link, which `resolved` reads. */
export function memberOf(run: Run, object: Value, node: NodeOf<'member'>, isCallee = false): Value {
  const { name } = node;
  const known = memberInProject(run, object, name, isCallee);
  if (known) return known;
  const path = extendPath(object.path ?? writtenName(node.object), name);
  const link = extended(object.link, name);
  if (isCallee) return { taints: [], path, link };
  const source = run.library.sources.find(path, writtenName(node)).find(({ when }) => !when);
  // Two fields of a form may have the same class, so such a source is known as it is written.
  if (source?.unless)
    return source.unless.test(path) ? CLEAN : fromSource(source.origin, writtenName(node), node);
  if (source) return fromSource(source.origin, path, node);
  // Laravel gives every input as a property of the request.
  const isInput = run.language === 'php' && object.taints[0]?.origin === 'request object';
  if (isInput && !/user|session/.test(path)) return fromSource('request', path, node);
  if (/^(length|size|count|len)$/i.test(name)) return CLEAN;
  if (/^is_(private|loopback|global)$/.test(name)) {
    const shown = showing(object.taints, bits('ssrf'));
    return { taints: [], [name === 'is_global' ? 'ifTrue' : 'ifFalse']: shown };
  }
  const isOwnField = object.path === 'this' && !/^[A-Z_\d]+$/.test(name);
  if (isOwnField) return { ...fromSource('unknown', path, node), type: injectedType(run, name) };
  const { taints } = readSlot(object, constant(name));
  return { taints, path, link };
}

export function readIndex(run: Run, node: NodeOf<'index'>): Value {
  const object = run.evaluate(node.object);
  const key = run.evaluate(node.index);
  const [source] = object.path
    ? run.library.sources.find(`${object.path}.${stringIn(key) ?? '[]'}`)
    : [];
  const isRequest = run.language === 'cs' && /Request$/.test(object.path ?? '');
  if (source || isRequest) {
    return fromSource(source?.origin ?? 'request', `${object.path}.${stringIn(key) ?? ''}`, node);
  }
  const chance = key.taints.filter(isRandom);
  if (chance.length > 0) return carrying([...chance, ...object.taints]);
  const slot = readSlot(object, key);
  // Finding a key in a fixed table shows that it is one of the table's.
  const ifTrue = key.taints.length > 0 ? membership(object, key).ifTrue : undefined;
  if (object.items ?? object.fields) return ifTrue ? { ...slot, ifTrue } : slot;
  const taints = key.constant === undefined ? narrowed(slot.taints, `.${node.start}`) : slot.taints;
  return slot.constant === undefined ? { taints, path: object.path, ifTrue } : slot;
}

function writeName(run: Run, name: string, value: Value, declares: boolean, type?: string): void {
  const { scope } = run.frame;
  const found = declares ? undefined : scope.find(name);
  const isVisible = found && (run.language !== 'php' || scope.cells.has(name));
  const cell = isVisible && !found.value?.closure ? found : scope.own(name);
  if (declares) cell.type = type;
  const stored = typed(run, value, cell.type);
  run.store.set(cell, stored);
  const self = cell.isField ? scope.find('this') : undefined;
  if (self?.value) run.store.set(self, writeSlot(self.value, constant(name), stored));
}

/** Stores the changed form of the object that `target` names. */
export function writeBack(run: Run, target: Node, value: Value): void {
  if (target.kind === 'name') {
    const { scope } = run.frame;
    const cell = scope.find(target.name);
    if (cell && !cell.isField) run.store.set(cell, value);
    else writeName(run, target.name, value, false);
  } else if (target.kind === 'member' || target.kind === 'index') {
    if (target.object.kind === 'call') return;
    const key = target.kind === 'member' ? constant(target.name) : run.evaluate(target.index);
    writeBack(run, target.object, writeSlot(readReceiver(run, target.object), key, value));
  }
}

function writeInto(
  run: Run,
  target: NodeOf<'member'> | NodeOf<'index'>,
  value: Value,
  from: Node,
): void {
  const object = readReceiver(run, target.object);
  const key = target.kind === 'member' ? constant(target.name) : run.evaluate(target.index);
  const owner = `${object.path ?? ''} ${writtenName(target.object)}`;
  const valueNode = from.kind === 'assign' ? from.value : undefined;
  checkSetting({ run, at: from, name: stringIn(key) ?? '[]', owner, value, valueNode });
  noteFieldWrite(run, from, object, stringIn(key), value);
  const isAppend = key.path === 'next index';
  if (key.taints.length > 0 && !isAppend) checkComputedWrite(run, target, object, key, value);
  if (target.object.kind === 'call') return;
  const isUntyped = object.path === 'this' && !value.type && !value.declared && !value.fields;
  const type = isUntyped ? injectedType(run, stringIn(key) ?? '') : undefined;
  const stored = type ? { ...value, type } : value;
  writeBack(run, target.object, isAppend ? addLast(object, value) : writeSlot(object, key, stored));
}

function itemAt(run: Run, value: Value, index: number, count: number): Value {
  if (run.language === 'go' && value.items?.length !== count) {
    // Go gives the result first, and then an error or whether it was found.
    return index === 0 ? value : { taints: [], ifTrue: value.ifTrue, ifFalse: value.ifFalse };
  }
  return value.items ? readSlot(value, constant(index)) : carrying(value.taints);
}

/** What one entry of a pattern such as `{ id, ...rest }` takes from the value. */
function fieldFor(run: Run, value: Value, pattern: Node, { key, value: bound }: Entry): Value {
  const name = key?.kind === 'literal' ? String(key.value) : '';
  if (name === '') return carrying(value.taints);
  return memberOf(run, value, make('member', bound, { object: pattern, name, at: bound.start }));
}

/** Binds a name or pattern. `from` is the assignment, loop or parameter that does so. */
export function bind(
  run: Run,
  target: Node,
  value: Value,
  from: Node,
  declares: boolean,
  type?: string,
): void {
  if (target.kind === 'name') {
    const valueNode = from.kind === 'assign' ? from.value : undefined;
    if (valueNode) checkSetting({ run, at: from, name: target.name, owner: '', value, valueNode });
    const taints = passedThrough(value.taints, target, target.name);
    writeName(run, target.name, taints.length > 0 ? { ...value, taints } : value, declares, type);
  } else if (target.kind === 'member' || target.kind === 'index') {
    writeInto(run, target, value, from);
  } else if (target.kind === 'list') {
    for (const [index, item] of target.items.entries()) {
      bind(run, item, itemAt(run, value, index, target.items.length), from, declares);
    }
  } else if (target.kind === 'assign') {
    bind(run, target.target, value, from, true, target.type);
  } else if (target.kind === 'record') {
    for (const entry of target.entries) {
      bind(run, entry.value, fieldFor(run, value, target, entry), target, declares);
    }
  }
}
