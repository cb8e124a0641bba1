import { lastSegment, type NodeOf, writtenName } from '../ir/ir.js';
import { snakeCase } from '../ir/walk.js';
import { bits, EVERYTHING } from '../values/hazards.js';
import { joinWith, STRINGS } from '../values/strings.js';
import {
  bothFacts,
  evidenceOf,
  narrowed,
  type Taints,
  union,
  withTraits,
} from '../values/taint.js';
import {
  carrying,
  CLEAN,
  constant,
  stringIn,
  taintsOf,
  textOf,
  type Value,
} from '../values/value.js';
import { fromSource, memberOf, readName, readReceiver, writeBack } from './access.js';
import { runCallbacks } from './callbacks.js';
import { COLLECTIONS } from './collections.js';
import { modulePath } from './definitions.js';
import { constructorOf, follow } from './functions.js';
import { checkByName, GUARDS, pinned, showing } from './guards.js';
import type { Call, Model, Run } from './run.js';
import { checkCall, checkSetting, checkUnknownCall } from './sinks.js';

const JOINS_PATHS =
  /(path|filepath|Paths|File|root)(\.posix)?\.(join|resolve|combine|get|of)$|(^|\.)(File|Path)$/i;

/** Such as `base.resolve(name)`, as against `path.join(base, name)`. */
function isPathMethod({ name, path, run: { language } }: Call): boolean {
  if (!/^(resolve|joinpath|join)$/.test(name)) return false;
  return language === 'rs' || (language === 'java' && name === 'resolve') || /Path\b/.test(path);
}

/** A path is its parts with slashes between. Some languages resolve `..` as they join. */
function joinPath(call: Call): Value | undefined {
  const { receiver, args, path, run, name } = call;
  if (!isPathMethod(call) && !JOINS_PATHS.test(path)) return undefined;
  const isStatic = /(^|\.)(Path|File)(\.\w+)?$/i.test(call.written) && !receiver?.taints.length;
  const parts = isPathMethod(call) && receiver && !isStatic ? [receiver, ...args] : args;
  const joined = joinWith(constant('/'), parts);
  const normalises =
    run.isJavaScript || run.language === 'go' || (name === 'resolve' && run.language === 'py');
  const type = run.language === 'py' && !/os\.path/.test(path) ? 'pathlib.Path' : path;
  return {
    ...joined,
    taints: withTraits(joined.taints, normalises ? bits('normalised') : 0),
    path: type,
  };
}

const LANGUAGE_BUILTINS: Record<string, Model> = {
  'join joinpath resolve combine get of file path': joinPath,
  'require import __import__ import_module': ({ args }) => {
    const specifier = stringIn(args[0]);
    return specifier === undefined ? undefined : { taints: [], path: modulePath(specifier) };
  },
  typeof: ({ args }) => ({ taints: [], path: 'typeof', rest: args[0] }),
  'any all bool boolean isset': ({ args: [first = CLEAN], receiver }) =>
    receiver ? undefined : { taints: [], ifTrue: first.ifTrue, ifFalse: first.ifFalse },
  'errorf new err': ({ path }) =>
    /(errors\.New|Errorf|^Err)$/.test(path) ? { taints: [], truthy: true } : undefined,
  parse: ({ path, args }) =>
    /^ast\.parse$/.test(path) ? carrying(narrowed(taintsOf(args), '#syntax tree')) : undefined,
};

const models = new Map<string, Model[]>();

/** Built on first use. */
function modelsFor(name: string): Model[] {
  if (models.size === 0) {
    const rows = [LANGUAGE_BUILTINS, GUARDS, STRINGS, COLLECTIONS].flatMap((one) =>
      Object.entries(one),
    );
    for (const [names, model] of rows) {
      // As in the library tables, a tilde stands for a space.
      for (const key of names.split(/\s+/).map((one) => one.replace('~', ' '))) {
        models.set(key, [...(models.get(key) ?? []), model]);
      }
    }
  }
  return models.get(name) ?? [];
}

const ENDS_PATH =
  /^(exit|die|abort|panic!?|raise|fail|halt|bail!|sys\.exit|os\.Exit|process\.exit|flask\.abort|log\.(Fatal|Panic)\w*|wp_die)$/;
const CLEANS =
  /(^|_)(sanitiz\w*|sanitis\w*|escaped?|esc|quote|clean(ed)?|purify|slugify|secure|encode_for)(_|$)/;
const CLEANS_FOR: [RegExp, number][] = [
  [/html|xss|xml|attr|js|javascript/, bits('xss', 'xpath', 'template')],
  [/sql|identifier|literal/, bits('sql')],
  [/shell|cmd|command/, bits('command')],
];

/** These fetch something else by a key, so what they give is not made of their arguments. */
const LOOKS_UP =
  /^(get|find|fetch|load|read|query|select|search|lookup|list|count|exec|run|create|save|insert|update|delete|remove|where|filter_by|first|send|post|request|open|render|authenticate|has|is)/;

function ofLibrary(call: Call, isSink: boolean): Value | undefined {
  const { run, path, node, receiver, args } = call;
  const [source] = run.library.sources.applyingTo(call);
  // Drivers have a `request.query()` too, which runs SQL.
  if (source && !(isSink && call.name === 'query')) {
    const key = args.length === 0 ? path : `${path}.${stringIn(args[0]) ?? node.start}`;
    const value = fromSource(source.origin, path, node, key);
    const filled = source.fills === undefined ? undefined : node.args.at(source.fills);
    if (filled) writeBack(run, filled.value, carrying(value.taints));
    return filled ? CLEAN : value;
  }
  const [cleaner] = run.library.cleaners.applyingTo(call);
  if (!cleaner) return undefined;
  const taints = taintsOf([receiver, ...args, ...call.named.values()]);
  const shown = cleaner.traits === EVERYTHING ? pinned(taints) : showing(taints, cleaner.traits);
  if (cleaner.by === 'testing') return { taints: [], ifTrue: shown };
  if (cleaner.by === 'throwing') run.store.facts = bothFacts(run.store.facts, shown);
  const cleaned = withTraits(taints, cleaner.traits);
  // Go reports a value that does not parse in the error that comes with the result.
  return { taints: cleaned, path, ifFalse: cleaner.by === 'failing' ? shown : undefined };
}

function ofUnknown(call: Call, isSink: boolean): Value {
  const { run, path, receiver, args, named } = call;
  const written = lastSegment(call.written);
  const name = snakeCase(written);
  const given = taintsOf([...args, ...named.values()]);
  if (!isSink) checkUnknownCall(call);
  // Rails makes a `_path` and a `_url` helper for each route.
  if (run.language === 'rb' && !receiver && /_(path|url)$/.test(name)) return CLEAN;
  if (CLEANS.test(name)) {
    const traits = CLEANS_FOR.find(([words]) => words.test(name))?.[1] ?? EVERYTHING;
    return { taints: withTraits(union(receiver?.taints ?? [], given), traits), path };
  }
  return checkByName(call, written) ?? passedOn(call, given, isSink);
}

/** What an unknown function gives, if it neither cleans nor checks the data that it is `given`. */
function passedOn(call: Call, given: Taints, isSink: boolean): Value {
  const { run, node, path, receiver, args } = call;
  const written = lastSegment(call.written);
  const name = snakeCase(written);
  const own = receiver?.taints ?? [];
  const isOfRequest = own.some(({ origin }) => origin === 'request object');
  if (isOfRequest && /^get_.*(param|query|header|cookie)/.test(name))
    return fromSource('request', path, node, `${path}.${node.start}`);
  const wraps =
    node.isNew === true || (/^[A-Z]/.test(written) && !['go', 'cs'].includes(run.language));
  const isLookup =
    !wraps &&
    (isSink || (LOOKS_UP.test(name) && !/bytes|string|text|path|name|url|host/.test(name)));
  const passed = union(
    own,
    isLookup ? given.filter(({ origin }) => origin === 'request object') : given,
  );
  const taints = narrowed(passed, `#${written}`).map((one) => ({
    ...one,
    assumed: one.assumed || given.includes(one),
  }));
  const isOpaque = isLookup && !isOfRequest && !taints.some((one) => evidenceOf(one) > 0);
  const opaque = isOpaque
    ? fromSource('unknown', path, node, `${written}@${node.start}`).taints
    : [];
  return {
    taints: union(taints, opaque),
    path,
    text: wraps && args[0] ? textOf(args[0]) : undefined,
  };
}

function ofOwnCode(call: Call, callee: Value): Value | undefined {
  const { run, node, receiver } = call;
  if (callee.closure) {
    const { owner } = callee.closure;
    const self = receiver ?? (owner && run.frame.scope.find('this')?.value);
    const result = follow(call, callee.closure, self);
    const isChanged = result?.self && result.self.fields !== self?.fields;
    if (result?.self && isChanged && node.callee.kind === 'member')
      writeBack(run, node.callee.object, result.self);
    return result?.value;
  }
  const isConstruction = node.isNew ?? (run.language === 'py' || node.args.length === 0);
  if (!callee.type || !isConstruction || callee.path !== callee.type.name) return undefined;
  const blank: Value = {
    taints: [],
    type: callee.type,
    path: [...callee.type.bases.slice(0, 1), `new ${callee.path}`].join('.'),
  };
  const constructor = constructorOf(run, callee.type);
  const built = constructor && follow(call, constructor, blank)?.self;
  return built ?? { ...blank, taints: taintsOf([...call.args, ...call.named.values()]) };
}

function prepare(run: Run, node: NodeOf<'call'>): [Call, Value] {
  const target = node.callee;
  const receiver = target.kind === 'member' ? readReceiver(run, target.object) : undefined;
  let callee: Value;
  if (target.kind === 'member') callee = memberOf(run, receiver ?? CLEAN, target, true);
  else callee = target.kind === 'name' ? readName(run, target, true) : run.evaluate(target);
  const written = writtenName(target);
  const path = callee.path ?? written;
  const args: Value[] = [];
  const named = new Map<string, Value>();
  for (const { name, value: valueNode } of node.args) {
    const value = run.evaluate(valueNode);
    if (name === undefined) args.push(value);
    else {
      named.set(name, value);
      checkSetting({ run, at: valueNode, name, owner: `${path} ${written}`, value, valueNode });
    }
  }
  const name = lastSegment(path).toLowerCase();
  return [
    { run, node, name, path, written: receiver ? written : path, receiver, args, named },
    callee,
  ];
}

export function runCall(run: Run, node: NodeOf<'call'>): Value {
  const [call, callee] = prepare(run, node);
  if (!run.store.isLive) return CLEAN;
  const own = ofOwnCode(call, callee);
  if (own) return own;
  const isSink = !callee.closure && checkCall(call, callee);
  let value = runCallbacks(call) ?? ofLibrary(call, isSink);
  if (ENDS_PATH.test(call.path)) run.store.isLive = false;
  for (const model of modelsFor(call.name)) value ??= model(call);
  return value ?? ofUnknown(call, isSink);
}
