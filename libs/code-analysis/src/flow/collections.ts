import { addLast, addSomewhere, anyElement, readSlot, writeSlot } from '../values/contents.js';
import { concat, formatCall } from '../values/strings.js';
import {
  carrying,
  CLEAN,
  constant,
  join,
  listOf,
  recordOf,
  taintsOf,
  type Value,
} from '../values/value.js';
import { writeBack } from './access.js';
import type { Call, Model } from './run.js';

function replaceReceiver({ run, node }: Call, value: Value): Value {
  let target = node.callee.kind === 'member' ? node.callee.object : undefined;
  // In `builder.append(a).append(b)` both calls change the builder.
  while (target?.kind === 'call' && target.callee.kind === 'member') {
    if (!/^append/i.test(target.callee.name)) return value;
    target = target.callee.object;
  }
  if (target) writeBack(run, target, value);
  return value;
}

const hasShape = (value: Value | undefined): boolean => Boolean(value?.items ?? value?.fields);

/** Many libraries have an `add` or a `set`. Only a variable can be a collection of unknown shape. */
function isCollection({ receiver, node, path }: Call): boolean {
  const isVariable = node.callee.kind === 'member' && node.callee.object.kind === 'name';
  return (
    hasShape(receiver) || (isVariable && !/session|db|res|model|repo|cache|log|app/i.test(path))
  );
}

function append(call: Call): Value | undefined {
  const { receiver, args, run } = call;
  if (!receiver) return args.slice(1).reduce(addLast, args[0] ?? CLEAN);
  const isText = typeof receiver.constant === 'string' || receiver.text !== undefined;
  const isBuilder = /string|buffer|builder/i.test(call.path) || run.language === 'java';
  if (!receiver.items && (isText || (isBuilder && call.name !== 'add'))) {
    const added = call.name === 'appendformat' ? formatCall(call) : (args[0] ?? CLEAN);
    return replaceReceiver(call, { ...concat([receiver, added]), path: receiver.path });
  }
  if (!isCollection(call)) return undefined;
  if (receiver.fields && args.length === 2) return put(call);
  return replaceReceiver(call, args.reduce(addLast, receiver));
}

/** Several leading arguments make one key, as a section and an option do in a settings file. */
function keyOf(parts: Value[]): Value {
  return parts.length === 1 && parts[0] ? parts[0] : concat(parts);
}

function put(call: Call): Value | undefined {
  const { receiver, args } = call;
  if (!receiver || args.length < 2 || !isCollection(call)) return undefined;
  return replaceReceiver(call, writeSlot(receiver, keyOf(args.slice(0, -1)), args.at(-1) ?? CLEAN));
}

function get({ receiver, args, node }: Call): Value | undefined {
  const [key, fallback] = args;
  if (!receiver || !key || receiver.type) return undefined;
  if (!hasShape(receiver) && (receiver.taints.length === 0 || key.constant === undefined)) {
    return undefined;
  }
  const compound = receiver.fields?.get(String(keyOf(args).constant));
  const found = compound ?? readSlot(receiver, key);
  return compound || !fallback || node.args.length > 2 ? found : join(found, fallback);
}

function remove(call: Call): Value | undefined {
  const { receiver, args, name } = call;
  if (!receiver || !hasShape(receiver)) return undefined;
  if (!receiver.items || receiver.rest) return anyElement(receiver);
  const end = name === 'pop' ? -1 : 0;
  const index = args[0] ? args[0].constant : end;
  if (typeof index !== 'number') return anyElement(receiver);
  replaceReceiver(call, listOf(receiver.items.toSpliced(index, 1)));
  return receiver.items.at(index) ?? CLEAN;
}

function extend(call: Call): Value | undefined {
  const { receiver, args } = call;
  if (!receiver || !hasShape(receiver)) return undefined;
  const added = args.at(-1) ?? CLEAN;
  if (added.items && !added.rest)
    return replaceReceiver(call, added.items.reduce(addLast, receiver));
  return replaceReceiver(call, addSomewhere(receiver, anyElement(added)));
}

/** The order matters where a list is a statement with its values, or a program with its words. */
function prepend(call: Call): Value | undefined {
  const { receiver, args, name, node } = call;
  const isAtStart = name !== 'insert' || args[0]?.constant === 0;
  const isSpread = node.args.some(({ value }) => value.kind === 'spread');
  if (!receiver?.items || receiver.fields || !isAtStart || isSpread) return extend(call);
  const added = name === 'insert' ? args.slice(1) : args;
  const list = [...added, ...receiver.items].reduce(addLast, listOf([]));
  return replaceReceiver(call, receiver.rest ? addSomewhere(list, receiver.rest) : list);
}

function newList({ args, receiver, run }: Call): Value | undefined {
  if (receiver?.taints.length) return undefined;
  const [only] = args;
  if (args.length !== 1 || !only) return listOf(args);
  if (only.items) return only;
  const isElement = run.language === 'java' && typeof only.constant === 'string';
  return isElement ? listOf(args) : listOf([], carrying(only.taints));
}

/** The array that a function in C's manner changes, which is its first argument. */
function pushOnFirst({ run, node, args: [array = CLEAN, ...added] }: Call): Value {
  if (node.args[0]) writeBack(run, node.args[0].value, added.reduce(addLast, array));
  return CLEAN;
}

export const COLLECTIONS: Record<string, Model> = {
  'append appendline appendformat add push push_str writestring addlast offer enqueue': append,
  'put set setproperty setdefault putifabsent': put,
  'get fetch getordefault getproperty at elementat getvalueordefault': get,
  'pop shift remove removeat poll popleft dequeue': remove,
  'extend addall addrange putall update': extend,
  'insert unshift prepend': prepend,
  array_push: pushOnFirst,
  'arraylist linkedlist list aslist tuple frozenset hashset vector stack arraydeque': (call) =>
    call.receiver && !/java|Arrays|System/.test(call.path) ? undefined : newList(call),
  of: (call) => (/(List|Set|Stream)\.of$/.test(call.path) ? listOf(call.args) : undefined),
  'hashmap linkedhashmap treemap hashtable dict dictionary ordereddict configparser': (call) =>
    call.args[0]?.fields ? call.args[0] : recordOf(call.named, carrying(taintsOf(call.args))),
  'stringbuilder stringbuffer': ({ args: [first], path }) => ({
    ...(first && typeof first.constant !== 'number' ? first : constant('')),
    path,
  }),
  'toarray tolist to_a iter into_iter stream collect': ({ receiver }) => receiver,
  'new~array': () => ({ ...listOf([], CLEAN), path: 'new array' }),
  // What these give keeps the key of the whole, so checking each element checks the collection.
  'items entries values keys keyset entryset': ({ receiver, args, name }) => {
    const subject = args[0] ?? receiver ?? CLEAN;
    const keys = subject.fields ? (subject.rest ?? CLEAN) : subject;
    if (subject.fields && /^(items|entries)$/.test(name))
      return listOf([], listOf([carrying(keys.taints), carrying(subject.taints)]));
    return carrying((name.startsWith('key') ? keys : subject).taints);
  },
};
