// Finding classes and their members, wherever in the project they are.
import { posix } from 'node:path';
import { lastSegment, type Span } from '../ir/ir.js';
import type { Unit } from '../project/unit.js';
import {
  type Cell,
  type ClassInfo,
  CLEAN,
  type Scope,
  type TypeName,
  type Value,
} from '../values/value.js';
import { classKey } from './definitions.js';
import { exportOf, extended, fromWildcards, moduleAt, resolved } from './modules.js';
import type { Run } from './run.js';

const MAX_BASES = 6;
const MAX_CANDIDATES = 4;

/** In these a file sees the names of others without importing them. */
const SEES_NEIGHBOURS = new Set(['java', 'cs', 'php', 'rb', 'go']);
/** In these a type's methods may be spread over the files of a folder. */
const SPLITS_TYPES = new Set(['go', 'cs', 'rs']);

function declaredIn(run: Run, paths: string[], name: string): Value | undefined {
  for (const path of paths.slice(0, MAX_CANDIDATES)) {
    const scope = moduleAt(run, path);
    const found = scope && exportOf(run, scope, name);
    if (found) return found;
  }
  return undefined;
}

/** A name that the file neither defines nor imports by name. */
export function visibleName(run: Run, unit: Unit, scope: Scope, name: string): Value | undefined {
  const neighbours = SEES_NEIGHBOURS.has(unit.language)
    ? run.project.imports.visible(unit, name)
    : [];
  return declaredIn(run, neighbours, name) ?? fromWildcards(run, scope.root, name);
}

function lookUpType(run: Run, { name, scope, at }: TypeName): ClassInfo | undefined {
  const unit = run.project.unitAt(at);
  if (!unit) return undefined;
  const [root = '', ...more] = name.split('.');
  const own = scope.findOutsideClasses(root)?.value ?? scope.find(root)?.value;
  if (own?.link) return resolved(run, { ...CLEAN, link: more.reduce(extended, own.link) }).type;
  const last = lastSegment(name);
  const inFile =
    (more.length === 0 ? own : undefined) ?? scope.root.cells.get(classKey(last))?.value;
  return (inFile?.type ? inFile : visibleName(run, unit, scope, last))?.type;
}

export function typeOf(run: Run, { type, declared }: Value): ClassInfo | undefined {
  return type ?? (declared && lookUpType(run, declared));
}

/** Dependency injection in untyped code: a field `userService` holds a `UserService`. */
export function injectedType(run: Run, field: string): ClassInfo | undefined {
  const name = field
    .replace(/^[_#@]+/, '')
    .replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
  if (!/.(Service|Repo(sitory)?|Dao|DAO|Store|Manager)$/.test(name)) return undefined;
  return declaredIn(run, run.project.imports.visible(run.frame.unit, name), name)?.type;
}

export function basesOf(run: Run, type: ClassInfo): ClassInfo[] {
  const scope = type.scope.parent ?? type.scope;
  return type.bases
    .flatMap((name) => lookUpType(run, { name, scope, at: type.node }) ?? [])
    .filter((base) => base !== type);
}

function otherPartsOf(run: Run, type: ClassInfo): ClassInfo[] {
  const unit = run.project.unitAt(type.node);
  if (!unit || !SPLITS_TYPES.has(unit.language) || run.project.files.paths.length === 1) return [];
  return run.project.imports
    .declarations(unit.language)
    .inFolder(type.name, posix.dirname(unit.path))
    .flatMap((path) =>
      path === unit.path ? [] : (declaredIn(run, [path], type.name)?.type ?? []),
    );
}

export function findMember(run: Run, type: ClassInfo, name: string, depth = 0): Cell | undefined {
  const own = type.scope.cells.get(name);
  if (own?.value || depth > MAX_BASES) return own;
  const parts = otherPartsOf(run, type);
  const inPart = parts.map(({ scope }) => scope.cells.get(name)).find(Boolean);
  if (inPart) return inPart;
  for (const base of [type, ...parts].flatMap((part) => basesOf(run, part))) {
    const inherited = findMember(run, base, name, depth + 1);
    if (inherited?.value) return inherited;
  }
  return undefined;
}

/** The method that a call through an interface runs. Of several, the closest in name is taken. */
export function implementationOf(
  run: Run,
  type: { name: string; at: Span },
  method: string,
): Value | undefined {
  const unit = run.project.unitAt(type.at);
  if (!unit || run.project.files.paths.length === 1) return undefined;
  const name = lastSegment(type.name);
  const all = run.project.imports
    .declarations(unit.language)
    .implementing(unit.language === 'go' ? method : name);
  const stem = name.replace(/^I(?=[A-Z])|(Interface|er)$/, '').toLowerCase();
  const alike = all.filter((one) => one.name.toLowerCase().includes(stem));
  const candidates = alike.length > 0 || all.length > MAX_CANDIDATES ? alike : all;
  for (const { path, name: typeName } of candidates.slice(0, MAX_CANDIDATES)) {
    const found = declaredIn(run, [path], typeName)?.type?.scope.cells.get(method)?.value;
    if (found?.closure) return found;
  }
  return undefined;
}
