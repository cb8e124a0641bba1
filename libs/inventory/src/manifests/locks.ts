// The files that were read, as candidates for covering a manifest.
import { posix } from 'node:path';
import { lockfileEcosystem } from '../formats/formats.js';
import type { FileSystem } from '../formats/read.js';
import { packageKey } from '../model/ecosystems.js';
import { groupBy, keysOf, objectsOf } from '../model/fields.js';
import type { Inventory, Package } from '../model/package.js';

export interface Lock {
  path: string;
  /** Absolute. */
  folder: string;
  /** Null for an SBOM. */
  ecosystem: string | null;
  ecosystems: Set<string | null>;
  byKey: Map<string, Package[]>;
  text: string;
  /** It is reported as unreadable, so what it lacks says nothing more. */
  isBroken: boolean;
  /** The text in which it, or the manifest beside it, forces versions on packages. */
  overrides: string;
  /** Composer's names for which another package stands in. */
  provided: Set<string>;
}

/** The folder of the project that a file belongs to. */
export function projectFolderOf(path: string): string {
  const folder = posix
    .dirname(path)
    .replace(/(^|\/)(requirements(\/.*)?|gradle\/dependency-locks)$/, '');
  return posix.resolve(folder);
}

export function locksByFolder(
  files: string[],
  { packages, problems }: Inventory,
  textOf: FileSystem,
): Map<string, Lock[]> {
  const byFile = groupBy(packages, ({ file }) => file ?? '');
  const broken = new Set(problems.map(({ file }) => file));
  const isNamed = new Set(files);
  const locks = [...new Set([...files, ...byFile.keys()])].map((path): Lock => {
    const own: Package[] = byFile.get(path) ?? [];
    // A file that another has included is of that one's kind.
    const ecosystem = lockfileEcosystem(path) ?? (isNamed.has(path) ? null : own[0]?.ecosystem);
    const text =
      broken.has(path) || !ecosystem ? '' : `\n${textOf(path) ?? ''}\n`.replaceAll('\r', '');
    return {
      path,
      folder: projectFolderOf(path),
      ecosystem: ecosystem ?? null,
      ecosystems: new Set([ecosystem ?? null, ...own.map((one) => one.ecosystem)]),
      byKey: groupBy(own, (one) => packageKey(one.ecosystem ?? '', one.name)),
      text,
      overrides: /^overrides:\n( .*\n)+/m.exec(text)?.[0] ?? '',
      isBroken: broken.has(path),
      provided: new Set(ecosystem === 'Packagist' && text ? providedIn(text) : []),
    };
  });
  return groupBy(locks, ({ folder }) => folder);
}

function providedIn(composerLock: string): string[] {
  const lock = JSON.parse(composerLock.trim()) as Record<string, unknown>;
  const entries = [lock.packages, lock['packages-dev']].flatMap(objectsOf);
  return entries.flatMap(({ provide, replace }) => keysOf(provide, replace));
}
