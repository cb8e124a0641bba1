// It runs in a worker thread, so it imports neither Nest nor the contracts.
import { posix } from 'node:path';
import {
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
  const opened = new Set<string>();
  // A browser sends names without their folders.
  const textAt = (path: string): string | null => {
    const found = texts.has(path) ? path : posix.basename(path);
    opened.add(found);
    return texts.get(found) ?? null;
  };
  const paths = [...texts.keys()];
  const named = readInventory(paths.filter(isInventoryFile), textAt);
  const isCompanion = (path: string): boolean =>
    opened.has(path) || isManifest(path) || (path.endsWith('go.sum') && paths.length > 1);
  const others = readInventory(
    paths.filter((path) => !isCompanion(path)),
    textAt,
  );
  const packages = mergePackages([...named.packages, ...others.packages], ({ file }) => file);
  const unlocked = unlockedManifests(
    paths.filter(isManifest),
    paths.filter((path) => !isManifest(path)),
    textAt,
  );
  return {
    packages: mergePackages(packages).slice(0, maxPackages + 1),
    problems: [...named.problems, ...others.problems, ...unlocked].slice(0, 5),
    notes: [...named.notes, ...others.notes],
  };
}
