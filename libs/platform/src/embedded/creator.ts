// Creates the embedded database. That runs several copies of Postgres, so it has a thread of its
// own, whose end gives their memory back.
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { syncPath } from './disk.js';

/** With the usual buffers, the copies take over 1 GB. */
const SMALL = ['-c', 'shared_buffers=8MB'];

const { folder } = workerData as { folder: string };

// Built beside its place and then moved there, so that a kill never leaves half a database.
const draft = `${folder}.new`;
rmSync(draft, { recursive: true, force: true });
const startParams = [...PGlite.defaultStartParams, ...SMALL];
await (await PGlite.create(draft, { startParams, initDbStartParams: SMALL })).close();
for (const name of ['', ...readdirSync(draft, { recursive: true, encoding: 'utf8' })]) {
  syncPath(join(draft, name));
}
renameSync(draft, folder);
syncPath(dirname(folder));

// In a thread, this ends only the thread. PGlite would leave an exit code behind.
process.exit(0);
