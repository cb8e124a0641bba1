import { lastSegment, type NodeOf, writtenName } from '../ir/ir.js';
import { bits, EVERYTHING } from '../values/hazards.js';
import { joinWith, STRINGS } from '../values/strings.js';
import { bothFacts, narrowed, withTraits } from '../values/taint.js';
import { carrying, CLEAN, constant, stringIn, taintsOf, type Value } from '../values/value.js';
import { fromSource, memberOf, readName, readReceiver, writeBack } from './access.js';
import { runCallbacks } from './callbacks.js';
import { COLLECTIONS } from './collections.js';
import { modulePath } from './definitions.js';
import { GUARDS, pinned, showing } from './guards.js';
import { checkLeaks } from './leaks.js';
import { linkTo, resolved } from './modules.js';
import { ofOwnCode } from './own-calls.js';
import { ofDatabase } from './records.js';
import { noteRender } from './renders.js';
import type { Call, Model, Run } from './run.js';
import { SCHEMAS } from './schemas.js';
import { checkCall, checkSetting, checkUnknownCall } from './sinks.js';
import { asLookup, ofUnknown } from './unknown-calls.js';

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
  'require import __import__ import_module': ({ args, run, node }) => {
    const specifier = stringIn(args[0]);
    if (run.language === 'rb') return undefined;
    if (specifier === undefined) return { taints: [], path: 'a module' };
    return { taints: [], path: modulePath(specifier), link: linkTo(run, node, specifier, []) };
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
    const rows = [LANGUAGE_BUILTINS, GUARDS, STRINGS, SCHEMAS, COLLECTIONS].flatMap((one) =>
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

/** Express needs an async handler wrapped, which changes nothing but where its errors go. */
const CATCHES_ERRORS =
  /^(catch|wrap|try)_?(async|catch|errors?)\w*$|async[-_]?(handler|wrap\w*|middleware)$/i;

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

/** What the team's settings say of a function holds even if the project defines it. */
function isTeams(call: Call): boolean {
  const { sources, sinks, cleaners, hasTeamRows } = call.run.library;
  return (
    hasTeamRows &&
    [sources, sinks, cleaners].some((table) => table.applyingTo(call).some((row) => row.isTeams))
  );
}

function prepare(run: Run, node: NodeOf<'call'>): [Call, Value] {
  const target = node.callee;
  const receiver =
    target.kind === 'member' ? resolved(run, readReceiver(run, target.object)) : undefined;
  let callee: Value;
  if (target.kind === 'member') callee = memberOf(run, receiver ?? CLEAN, target, true);
  else callee = target.kind === 'name' ? readName(run, target, true) : run.evaluate(target);
  callee = resolved(run, callee);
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
  run.observer?.called(call, callee);
  const [wrapped] = call.args;
  if (wrapped?.closure && call.args.length === 1 && CATCHES_ERRORS.test(call.written))
    return wrapped;
  const isRead = !isTeams(call);
  const own = isRead ? ofOwnCode(call, callee) : undefined;
  if (own) return asLookup(call, own);
  const isSink = !(isRead && callee.closure) && checkCall(call, callee);
  checkLeaks(call);
  noteRender(call);
  const rows = ofDatabase(call);
  if (rows && !isSink) checkUnknownCall(call);
  let value = runCallbacks(call, rows) ?? ofLibrary(call, isSink) ?? rows;
  if (ENDS_PATH.test(call.path)) run.store.isLive = false;
  for (const model of modelsFor(call.name)) value ??= model(call);
  return asLookup(call, value ?? ofUnknown(call, isSink));
}
