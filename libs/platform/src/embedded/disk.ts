import { closeSync, fsyncSync, openSync, statfsSync, statSync } from 'node:fs';

const MIB = 2 ** 20;
/** Postgres cannot go on if it has no room for its next 16 MiB of log, so writes stop well before. */
const RESERVE_MIB = 48;

/** Says, for the operator, that the folder's disk is too full to write to. Null if it is not. */
export function diskShortage(folder: string, neededMib = 0): string | null {
  const { bavail, bsize } = statfsSync(folder);
  const [free, wanted] = [Math.floor((bavail * bsize) / MIB), RESERVE_MIB + neededMib];
  if (free >= wanted) return null;
  return `The disk of ${folder} has ${free} MiB free, and the embedded database needs ${wanted} MiB.`;
}

/** Makes a file, or the names in a folder, survive a power cut. */
export function syncPath(path: string): void {
  const isFolder = statSync(path).isDirectory();
  // Windows cannot open a folder, and syncs only a file that is open for writing.
  if (isFolder && process.platform === 'win32') return;
  const descriptor = openSync(path, isFolder ? 'r' : 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
