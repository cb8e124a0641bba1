import { make, type Node, type NodeOf, writtenName } from '../ir/ir.js';
import { addSomewhere, anyElement } from '../values/contents.js';
import { concat } from '../values/strings.js';
import {
  carrying,
  CLEAN,
  constant,
  join,
  listOf,
  recordOf,
  taintsOf,
  truthOf,
  type Value,
} from '../values/value.js';
import { bind, fromSource, memberOf, readIndex, readName, readReceiver, typed } from './access.js';
import { runCall } from './calls.js';
import { runIf, runJump, runLogical, runLoop, runSwitch, runTry } from './control.js';
import { defineClass, defineFunction, modulePath } from './definitions.js';
import { negated } from './guards.js';
import { linkTo, resolved } from './modules.js';
import { operate } from './operators.js';
import { OutOfSteps, type Run } from './run.js';
import { checkRecord, checkSetting } from './sinks.js';

function runBlock(run: Run, body: Node[]): Value {
  const isHoisted = (node: Node): boolean => node.kind === 'function' && node.declared === true;
  for (const node of body) if (isHoisted(node)) evaluate(run, node);
  let value = CLEAN;
  for (const node of body) {
    // What is defined after a `return` or `exit` can still be called.
    const isDefinition = node.kind === 'class';
    if (!isHoisted(node) && (run.store.isLive || isDefinition)) value = evaluate(run, node);
  }
  return value;
}

function runList(run: Run, nodes: Node[]): Value {
  const items: Value[] = [];
  let rest: Value | undefined;
  for (const node of nodes) {
    const value = evaluate(run, node);
    const added = node.kind === 'spread' ? anyElement(value) : value;
    if (rest ?? node.kind === 'spread') rest = rest ? join(rest, added) : added;
    else items.push(added);
  }
  return listOf(items, rest);
}

function runRecord(run: Run, node: NodeOf<'record'>): Value {
  const base = node.base && evaluate(run, node.base);
  const owner = node.base ? `${base?.path ?? ''} ${writtenName(node.base)}` : 'record';
  const fields = new Map<string, Value>();
  const loose: Value[] = base?.taints.length ? [carrying(base.taints)] : [];
  for (const entry of node.entries) {
    const key = entry.key && evaluate(run, entry.key);
    const value = evaluate(run, entry.value);
    if (key?.constant !== undefined) {
      const at = { start: entry.key?.start ?? entry.value.start, end: entry.value.end };
      checkSetting({ run, at, name: String(key.constant), owner, value, valueNode: entry.value });
      fields.set(String(key.constant), value);
    } else if (!key && value.fields) {
      for (const [name, field] of value.fields) fields.set(name, field);
      if (value.rest) loose.push(value.rest);
    } else loose.push(value);
  }
  const record = loose.reduce(addSomewhere, {
    ...recordOf(fields),
    path: base?.path,
    type: base?.type,
  });
  checkRecord(run, node, record);
  return record;
}

function runAssign(run: Run, node: NodeOf<'assign'>): Value {
  const { target, declares = false, type } = node;
  if (!node.value) {
    const isField = run.frame.scope.owner !== undefined && target.kind === 'name';
    const unset = isField ? fromSource('unknown', `this.${target.name}`, target) : CLEAN;
    bind(run, target, unset, node, true, type);
    return CLEAN;
  }
  const value = evaluate(run, node.value);
  bind(run, target, value, node, declares, type);
  return value;
}

function runImport(run: Run, node: NodeOf<'import'>): Value {
  const path = modulePath(node.path);
  // Flask and Bottle give the current request as an import.
  const isRequest = path.endsWith('.request') && !path.startsWith('urllib');
  const link = linkTo(run, node, node.from, node.names);
  const value = isRequest ? fromSource('request object', path, node) : { taints: [], path, link };
  const cell = run.frame.scope.own(node.local);
  run.store.set(cell, node.local === '*' ? listOf([...(cell.value?.items ?? []), value]) : value);
  return CLEAN;
}

/** In Ruby, naming a method calls it. */
function runName(run: Run, node: NodeOf<'name'>): Value {
  const value = readName(run, node);
  const isCall = run.language === 'rb' && value.closure?.node.name === node.name;
  return isCall ? runCall(run, make('call', node, { callee: node, args: [] })) : value;
}

function runNot(value: Value): Value {
  const truth = truthOf(value);
  return truth === undefined ? negated(value) : constant(!truth);
}

export function evaluate(run: Run, node: Node): Value {
  if (--run.stepsLeft < 0) throw new OutOfSteps();
  switch (node.kind) {
    case 'literal':
      return constant(node.value);
    case 'regex':
      return { taints: [], regex: node, path: 'RegExp' };
    case 'name':
      return runName(run, node);
    case 'member':
      return resolved(run, memberOf(run, readReceiver(run, node.object), node));
    case 'index':
      return readIndex(run, node);
    case 'call':
      return runCall(run, node);
    case 'text':
      return concat(node.parts.map((part) => evaluate(run, part)));
    case 'binary':
      if (node.operator === '&&' || node.operator === '||') return runLogical(run, node);
      return operate(run, node, evaluate(run, node.left), evaluate(run, node.right));
    case 'not':
      return runNot(evaluate(run, node.operand));
    case 'list':
      return runList(run, node.items);
    case 'record':
      return runRecord(run, node);
    case 'spread':
      return evaluate(run, node.value);
    case 'cast':
      return typed(run, evaluate(run, node.value), node.type);
    case 'function':
      return defineFunction(run, node);
    case 'class':
      return defineClass(run, node);
    case 'assign':
      return runAssign(run, node);
    case 'import':
      return runImport(run, node);
    case 'block':
      return runBlock(run, node.body);
    case 'if':
      return runIf(run, node);
    case 'switch':
      return runSwitch(run, node);
    case 'loop':
      return runLoop(run, node);
    case 'try':
      return runTry(run, node);
    case 'jump':
      return runJump(run, node);
    case 'other':
      return carrying(
        taintsOf(node.parts.map((part) => (run.store.isLive ? evaluate(run, part) : CLEAN))),
      );
  }
}
