// Reading what one file takes from another.
import type { Span } from '../ir/ir.js';
import type { Unit } from '../project/unit.js';
import { isKnownSource } from '../values/taint.js';
import { type Link, mapTaints, type Scope, type Value } from '../values/value.js';
import { classKey, forgetChangeable } from './definitions.js';
import { OutOfSteps, REACH, Run } from './run.js';

const MAX_NESTED_LOADS = 24;
const MAX_RE_EXPORTS = 8;
const MAX_LINK_NAMES = 8;

/** A file that is still being loaded, as in a cycle of imports, has null. */
const modules = new WeakMap<Unit, Scope | null>();
let nestedLoads = 0;

/** Data of unknown origin at the top of a file, such as its own folder, is nobody's input. */
function keepSources(scope: Scope): void {
  for (const cell of scope.cells.values()) {
    cell.value &&= mapTaints(cell.value, (taints) =>
      taints.filter((one) => isKnownSource(one) || one.origin === 'request object'),
    );
  }
}

function load(importer: Run, unit: Unit): Scope {
  const run = new Run(importer.shared, unit, REACH.any);
  const { scope } = run.frame;
  try {
    run.evaluate(unit.program);
  } catch (error) {
    // What it has defined so far is of use, and its own analysis reports the rest.
    if (!(error instanceof OutOfSteps)) throw error;
  }
  forgetChangeable(run, scope);
  keepSources(scope);
  return scope;
}

/** The top of a file, once its statements have run. */
export function moduleAt(run: Run, path: string): Scope | undefined {
  const unit = run.project.imported(path);
  if (!unit || modules.has(unit) || nestedLoads >= MAX_NESTED_LOADS)
    return (unit && modules.get(unit)) ?? undefined;
  modules.set(unit, null);
  nestedLoads++;
  try {
    modules.set(unit, load(run, unit));
  } finally {
    nestedLoads--;
  }
  return modules.get(unit) ?? undefined;
}

export function linkTo(
  run: Run,
  at: Span,
  from: string,
  names: readonly string[],
): Link | undefined {
  return run.project.files.paths.length > 1 ? { at, from, names } : undefined;
}

export function extended(link: Link | undefined, name: string): Link | undefined {
  return link && link.names.length < MAX_LINK_NAMES
    ? { ...link, names: [...link.names, name] }
    : undefined;
}

function partOf(
  run: Run,
  whole: Value | undefined,
  name: string,
  depth: number,
): Value | undefined {
  const part = whole?.fields?.get(name) ?? whole?.type?.scope.cells.get(name)?.value;
  const link = extended(whole?.link, name);
  return part ?? (link && linked(run, link, depth + 1));
}

/** A name that a file has through `from a import *` and its like. */
export function fromWildcards(run: Run, scope: Scope, name: string, depth = 0): Value | undefined {
  for (const wildcard of scope.cells.get('*')?.value?.items ?? []) {
    const found = partOf(run, wildcard, name, depth);
    if (found) return found;
  }
  return undefined;
}

const commonJsExports = (scope: Scope): Value | undefined =>
  scope.cells.get('module')?.value?.fields?.get('exports');

export function exportOf(run: Run, scope: Scope, name: string, depth = 0): Value | undefined {
  const whole = commonJsExports(scope);
  return (
    partOf(run, whole, name, depth) ??
    scope.cells.get('exports')?.value?.fields?.get(name) ??
    (scope.cells.get(name) ?? scope.cells.get(classKey(name)))?.value ??
    (name === 'default' ? whole : fromWildcards(run, scope, name, depth))
  );
}

function linked(run: Run, { at, from, names }: Link, depth: number): Value | undefined {
  const importer = depth > MAX_RE_EXPORTS ? undefined : run.project.unitAt(at);
  const target = importer && run.project.imports.resolve(importer, from, names);
  if (!target) return undefined;
  const [first, ...rest] = target.names;
  // A module as such stays a link, unless it is one value, as CommonJS allows.
  if (first === undefined && !/^[jt]s$/.test(importer.language)) return undefined;
  const scope = moduleAt(run, target.path);
  if (!scope) return undefined;
  const start = first === undefined ? commonJsExports(scope) : exportOf(run, scope, first, depth);
  const found = rest.reduce((whole, name) => partOf(run, whole, name, depth), start);
  return found && resolved(run, found, depth + 1);
}

/** What an imported name stands for, if that is in the project. */
export function resolved(run: Run, value: Value, depth = 0): Value {
  const found = value.link && !value.fields ? linked(run, value.link, depth) : undefined;
  if (!found) return value;
  return found.path === undefined ? { ...found, path: value.path } : found;
}
