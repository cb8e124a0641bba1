// It runs in a worker thread, so it imports neither Nest nor the contracts.
import { posix } from 'node:path';
import {
  asComponent,
  type Inventory,
  isInventoryFile,
  isManifest,
  mergePackages,
  readInventory,
  unlockedManifests,
} from '#inventory';
import { decodeText } from '#text';

export interface SentFile {
  path: string;
  content?: string;
  base64?: string;
}

/** A file that another includes or draws on, such as a package.json, is not read for itself. */
export function readFiles({
  files,
  maxPackages,
}: {
  files: SentFile[];
  maxPackages: number;
}): Inventory {
  const texts = new Map(
    files.map(({ path, content, base64 = '' }) => [
      posix.normalize(path),
      content ?? decodeText(Buffer.from(base64, 'base64')),
    ]),
  );
  const timesOpened = new Map<string, number>();
  // A browser sends names without their folders.
  const textAt = (path: string): string | null => {
    const found = texts.has(path) ? path : posix.basename(path);
    timesOpened.set(found, (timesOpened.get(found) ?? 0) + 1);
    return texts.get(found) ?? null;
  };
  const paths = [...texts.keys()];
  const lockfiles = paths.filter(isInventoryFile);
  const named = readInventory(lockfiles, textAt);
  const included = new Set(lockfiles.filter((path) => timesOpened.get(path) !== 1));
  const isCompanion = (path: string): boolean =>
    timesOpened.has(path) || isManifest(path) || (path.endsWith('go.sum') && paths.length > 1);
  const unnamed = paths.filter((path) => !isCompanion(path));
  const others = readInventory(unnamed, textAt);
  const inventory = {
    packages: [...named.packages, ...others.packages],
    problems: [...named.problems, ...others.problems],
    notes: [...named.notes, ...others.notes],
  };
  const unlocked = unlockedManifests(
    paths.filter(isManifest),
    [...lockfiles, ...unnamed],
    inventory,
    textAt,
  );
  const outdated = unlocked.filter(({ hasLock }) => hasLock);
  // A failed export leaves an empty file, which would remove every component.
  const empty = [...lockfiles, ...unnamed]
    .filter((path) => !texts.get(path)?.trim() && !included.has(path))
    .map((file) => ({ file, message: 'It cannot be read: it is empty.' }));
  const problems = [...inventory.problems, ...unlocked.filter(({ hasLock }) => !hasLock)];
  return {
    packages: [...mergePackages(inventory.packages), ...outdated.map(asComponent)].slice(
      0,
      maxPackages + 1,
    ),
    problems: (problems.length > 0 ? problems : empty).slice(0, 5),
    notes: [...inventory.notes, ...outdated],
  };
}
