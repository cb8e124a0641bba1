// What a team has decided about its findings: ignores, and VEX statements.
import { existsSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import {
  fieldsOf,
  type Package,
  packageKey,
  readVex,
  statementOn,
  textOf,
  type VexStatement,
} from '#inventory';
import { UserError } from '../checking/exit.js';
import type { AuditOptions } from './options.js';
import { textAt } from './project.js';
import type { Finding, NotChecked, Suppression } from './report.js';

const DEFAULT_FILE = '.bartizan-ignore.yaml';
const FIELDS = ['id', 'package', 'unchecked', 'reason', 'expires'];

interface Ignore {
  /** A flaw, in any package or in the one that is named. */
  id?: string;
  package?: string;
  /** A package or file that cannot be checked. */
  unchecked?: string;
  reason: string;
  expires: string;
}

interface PlacedIgnore extends Ignore {
  /** That of its file, as an absolute path. */
  folder: string;
}

const isWithin = (folder: string, path: string): boolean =>
  (path + sep).startsWith(join(folder, sep));

export class Suppressions {
  readonly notes: string[];
  private readonly ignores: PlacedIgnore[];
  /** The audited paths, each of which has ignores of its own. With `--ignore`, there are none. */
  private readonly scopes: string[];
  private readonly statements: VexStatement[];

  constructor(paths: string[], options: AuditOptions, packages: Package[], today: string) {
    const found = paths.map((path) => join(path, DEFAULT_FILE)).filter(existsSync);
    const all = (options.ignore ? [options.ignore] : found).flatMap((path) =>
      parsed(path, readIgnores).map((ignore) => ({ ...ignore, folder: resolve(dirname(path)) })),
    );
    this.scopes = options.ignore ? [] : paths.map((path) => resolve(path));
    this.ignores = all.filter(({ expires }) => expires >= today);
    this.notes = all
      .filter(({ expires }) => expires < today)
      .map(
        ({ id, unchecked, expires }) => `The ignore of ${id ?? unchecked} expired on ${expires}.`,
      );
    const own = packages.filter(({ local }) => local);
    this.statements = options.vex.flatMap((path) =>
      parsed(path, (text) => readVex(JSON.parse(text), own)),
    );
  }

  of(finding: Finding): Suppression | undefined {
    const ids = [finding.id, ...finding.aliases];
    const statement = statementOn(this.statements, ids, finding);
    if (statement?.clears) return { by: 'vex', reason: statement.reason };
    return this.inEvery(
      finding.locations,
      (ignore) =>
        ids.some((id) => id.toUpperCase() === ignore.id?.toUpperCase()) &&
        (!ignore.package || isNamed(finding, ignore.package)),
    );
  }

  accepting(gap: NotChecked): Suppression | undefined {
    const path = gap.file && resolve(gap.file);
    return this.inEvery(
      gap.locations ?? [gap],
      ({ unchecked, folder }) =>
        unchecked !== undefined &&
        (gap.name ? isNamed(gap, unchecked) : resolve(folder, unchecked) === path),
    );
  }

  /** What two projects have is suppressed only if both ignore it. */
  private inEvery(
    places: { file?: string }[],
    applies: (ignore: PlacedIgnore) => boolean,
  ): Suppression | undefined {
    const matching = this.ignores.filter(applies);
    if (matching.length === 0) return undefined;
    const found = places.map(({ file = '' }) => {
      const path = resolve(file);
      const isShared = !this.scopes.some((scope) => isWithin(scope, path));
      return matching.find(({ folder }) => isShared || isWithin(folder, path));
    });
    const ignore = found.every(Boolean) ? found[0] : undefined;
    return ignore && { by: 'ignore', reason: ignore.reason, expires: ignore.expires };
  }
}

function isNamed({ ecosystem, name = '' }: Partial<Package>, given: string): boolean {
  return packageKey(ecosystem ?? '', name) === packageKey(ecosystem ?? '', given);
}

function parsed<Result>(path: string, read: (text: string) => Result): Result {
  try {
    const text = textAt(path);
    if (text === null) throw new Error('there is no such file');
    return read(text);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${(error as Error).message.split('\n')[0]}.`);
  }
}

function readIgnores(text: string): Ignore[] {
  const document = load(text, { schema: FAILSAFE_SCHEMA }) ?? [];
  const entries = Array.isArray(document) ? document : fieldsOf(document).ignore;
  if (!Array.isArray(entries)) throw new Error('it must be a list under `ignore`');
  return entries.map(fieldsOf).map((entry, at) => {
    const refuse = (problem: string): never => {
      throw new Error(`entry ${at + 1} ${problem}`);
    };
    const stray = Object.keys(entry).find((field) => !FIELDS.includes(field));
    if (stray) refuse(`has \`${stray}\`, which is not one of ${FIELDS.join(', ')}`);
    const [id, name, unchecked, reason, expires = ''] = FIELDS.map((field) => textOf(entry[field]));
    if (!id === !unchecked) refuse('needs either `id` or `unchecked`');
    // A day that no month has, such as 02-31, would be read as one in the next month.
    if (!Date.parse(expires) || new Date(expires).toISOString().slice(0, 10) !== expires)
      refuse('needs `expires`, a day such as 2030-01-31');
    return { id, package: name, unchecked, reason: reason ?? refuse('needs a `reason`'), expires };
  });
}
