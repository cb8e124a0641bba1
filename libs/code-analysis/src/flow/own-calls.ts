// Calls to functions and classes that the project defines.
import { isKnownSource } from '../values/taint.js';
import { type ClassInfo, type Closure, taintsOf, type Value } from '../values/value.js';
import { isData, writeBack } from './access.js';
import { runCallbacks } from './callbacks.js';
import {
  constructorOf,
  copyBack,
  instanceOf,
  invocationOf,
  invoke,
  mayInline,
  type Result,
} from './functions.js';
import { noteConstruction } from './records.js';
import type { Call } from './run.js';
import { checkUnknownCall } from './sinks.js';
import { applySummary } from './summaries.js';

/** A helper in the same file is run in place, which keeps all that is known. Others are summarised. */
function follow(
  call: Call,
  closure: Closure,
  self?: Value,
  isConstructor = false,
): Result | undefined {
  const invocation = invocationOf(call, closure, self);
  const isInlined = mayInline(call.run, invocation);
  const result = isInlined
    ? invoke(call.run, invocation)
    : applySummary(call, invocation, isConstructor);
  if (!result) return undefined;
  copyBack(call, invocation.closure, result);
  // A Ruby block is no parameter, so a helper that is run in place never reaches it.
  if (!isInlined || call.args.length > closure.node.parameters.length) runCallbacks(call);
  if (isInlined) return result;
  // A general summary does not see that its argument is a statement.
  if (!taintsOf(call.args).some(isKnownSource)) checkUnknownCall(call);
  return result;
}

/** Of an injected service only the type is known, so it is taken as its constructor leaves it. */
function receiverFor({ run, receiver }: Call, { owner }: Closure): Value | undefined {
  if (!receiver) return owner && run.frame.scope.find('this')?.value;
  if (!owner || receiver.fields) return receiver;
  if (isData(receiver)) return { ...receiver, type: owner };
  const isInjected = !receiver.type || receiver.taints.length > 0;
  return isInjected ? instanceOf(run, receiver.type ?? owner) : receiver;
}

function callFunction(call: Call, closure: Closure): Value | undefined {
  const { run, node } = call;
  // Before it had classes, JavaScript made objects with `new` and a function.
  if (node.isNew) return follow(call, closure, { taints: [], path: 'this' }, true)?.self;
  const self = receiverFor(call, closure);
  const result = follow(call, closure, self);
  const isChanged = result?.self && result.self.fields !== self?.fields;
  if (result?.self && isChanged && node.callee.kind === 'member')
    writeBack(run, node.callee.object, result.self);
  return result?.value;
}

function construct(call: Call, type: ClassInfo): Value {
  const path = [...type.bases.slice(0, 1), `new ${type.name}`].join('.');
  const blank: Value = { taints: [], type, path };
  const constructor = constructorOf(call.run, type);
  const built = constructor && follow(call, constructor, blank, true)?.self;
  const value = built ?? { ...blank, taints: taintsOf([...call.args, ...call.named.values()]) };
  return noteConstruction(call, type, value);
}

export function ofOwnCode(call: Call, { closure, type, path }: Value): Value | undefined {
  if (closure) return callFunction(call, closure);
  const isConstruction =
    call.node.isNew ?? (call.run.language === 'py' || call.node.args.length === 0);
  return type && isConstruction && path === type.name ? construct(call, type) : undefined;
}
