// A lock that the kernel clears: its holder listens on a socket in the folder. A killed holder
// refuses connections and a frozen one still accepts them. A pid file cannot tell a reused pid from
// its holder, and a heartbeat would take the folder from a laptop that slept.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomBase62 } from '../common/ids.js';

export interface FolderLock {
  release(): Promise<void>;
}

/** Socket paths are cut off at about 104 bytes. */
const MAX_FOLDER_BYTES = 80;
const ATTEMPTS = 4;

/** Returns null when another process holds the folder. */
export async function lockFolder(folder: string): Promise<FolderLock | null> {
  if (process.platform === 'win32') return lockByPipe(await realpath(folder));
  const sockets = join(folder, 'lock');
  await mkdir(sockets, { recursive: true });
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const lock = await viaShortPath(sockets, (short) => contend(sockets, short));
    if (lock) return lock;
    // Two that arrive together both step back, so each tries again after a different pause.
    await sleep(Math.random() * 100);
  }
  return null;
}

/**
 * Each process creates its socket before it looks for others, so two can never both get the lock.
 */
async function contend(sockets: string, short: string): Promise<FolderLock | null> {
  const own = randomBase62(12);
  const server = await listenOn(join(short, own));
  const release = async (): Promise<void> => {
    server.close();
    await rm(join(sockets, own), { force: true });
  };

  let alone = true;
  for (const other of await readdir(sockets)) {
    if (other === own) continue;
    if (await isHeld(join(short, other))) alone = false;
    else await rm(join(sockets, other), { force: true });
  }
  // A rival may have cleared our socket in the instant before it accepted connections.
  if (alone && existsSync(join(sockets, own))) return { release };
  await release();
  return null;
}

async function listenOn(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(path).unref(), 'listening');
  return server;
}

async function isHeld(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    return !['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes(code);
  } finally {
    socket.destroy();
  }
}

async function viaShortPath<T>(folder: string, work: (short: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(folder) <= MAX_FOLDER_BYTES) return work(folder);
  const temporary = await mkdtemp(join(tmpdir(), 'bz'));
  try {
    await symlink(folder, join(temporary, 'l'));
    return await work(join(temporary, 'l'));
  } finally {
    await rm(temporary, { recursive: true });
  }
}

/** Windows lets only one process create a named pipe, and removes it when that process ends. */
async function lockByPipe(folder: string): Promise<FolderLock | null> {
  const name = createHash('sha256').update(folder.toLowerCase()).digest('hex');
  const server = await listenOn(`\\\\.\\pipe\\bartizan-${name}`).catch(() => null);
  return server && { release: () => Promise.resolve(void server.close()) };
}
