// Runs PGlite off the main thread, and speaks the Postgres wire protocol with one client at a time.
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { diskShortage } from './disk.js';
import { DurableFiles } from './durable-files.js';
import type { FromWorker, ToWorker } from './protocol.js';

const TERMINATE = 'X'.charCodeAt(0);
/** How a reply ends when no transaction is open. */
const READY_AND_IDLE = Buffer.from('Z\0\0\0\x05I');
const FSYNC_OFF = '-F';

const { folder } = workerData as { folder: string };

function post(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transfer);
}

const db = await PGlite.create({
  // In a thread, this ends only the thread. The main one then says why.
  fs: new DurableFiles(folder, () => process.exit(1)),
  startParams: [
    ...PGlite.defaultStartParams.filter((param) => param !== FSYNC_OFF),
    // The default, fdatasync, does nothing in WebAssembly.
    ...['-c', 'wal_sync_method=fsync'],
    ...['-c', 'max_wal_size=128MB', '-c', 'shared_buffers=64MB', '-c', 'timezone=UTC'],
  ],
});

let currentConnection = 0;
let isIdle = true;
let isReadOnly = false;

/** Between transactions only, as a setting that is made in one is undone with it. */
async function guardDisk(): Promise<void> {
  const shortage = diskShortage(folder);
  if (isReadOnly === (shortage !== null)) return;
  isReadOnly = !isReadOnly;
  await db.exec(`SET default_transaction_read_only = ${isReadOnly}`);
  post({ type: 'disk', shortage });
}

async function execute(connection: number, bytes: Uint8Array): Promise<void> {
  if (connection < currentConnection || bytes[0] === TERMINATE) return;
  if (connection > currentConnection) {
    // All connections share one session, so the new one must inherit no transaction or statement.
    await db.exec('ROLLBACK');
    await db.exec('DEALLOCATE ALL');
    currentConnection = connection;
  }
  if (isIdle) await guardDisk();
  const chunks: Uint8Array[] = [];
  // PGlite reuses the memory behind each chunk.
  await db.execProtocolRawStream(bytes, { onRawData: (chunk) => chunks.push(chunk.slice()) });
  const reply = new Uint8Array(Buffer.concat(chunks));
  isIdle = READY_AND_IDLE.equals(reply.subarray(-READY_AND_IDLE.length));
  if (reply.length === 0) return;
  post({ type: 'bytes', connection, bytes: reply }, [reply.buffer]);
}

async function handle(message: ToWorker): Promise<void> {
  if (message.type === 'bytes') return execute(message.connection, message.bytes);
  await db.close();
  parentPort?.close();
}

let queue = Promise.resolve();
parentPort?.on('message', (message: ToWorker) => {
  queue = queue.then(() => handle(message));
});

// PGlite leaves an exit code behind when it starts.
process.exitCode = 0;
post({ type: 'ready' });
