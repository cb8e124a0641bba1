// Runs PGlite off the main thread, and speaks the Postgres wire protocol with one client at a time.
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import type { FromWorker, ToWorker } from './protocol.js';

const TERMINATE = 'X'.charCodeAt(0);

const { folder } = workerData as { folder: string };

function post(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transfer);
}

const db = await PGlite.create(folder, {
  startParams: [
    ...PGlite.defaultStartParams,
    ...['-c', 'max_wal_size=128MB', '-c', 'shared_buffers=64MB', '-c', 'timezone=UTC'],
  ],
});

let currentConnection = 0;

async function execute(connection: number, bytes: Uint8Array): Promise<void> {
  if (connection < currentConnection || bytes[0] === TERMINATE) return;
  if (connection > currentConnection) {
    // All connections share one session, so the new one must inherit no transaction or statement.
    await db.exec('ROLLBACK');
    await db.exec('DEALLOCATE ALL');
    currentConnection = connection;
  }
  const chunks: Uint8Array[] = [];
  // PGlite reuses the memory behind each chunk.
  await db.execProtocolRawStream(bytes, { onRawData: (chunk) => chunks.push(chunk.slice()) });
  if (chunks.length === 0) return;
  const reply = new Uint8Array(Buffer.concat(chunks));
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
