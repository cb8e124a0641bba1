// Loaded into the product by NODE_OPTIONS. In TEST_DISK_FOLDER, it lists the files that are synced
// in `syncs`. If `free` exists, it gives the free bytes, and if `broken` does, every sync fails.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';

const [syncs, free, broken] = ['syncs', 'free', 'broken'].map((name) =>
  join(process.env.TEST_DISK_FOLDER, name),
);
const { fsyncSync, statfsSync } = fs;

fs.fsyncSync = (descriptor) => {
  if (fs.existsSync(broken)) throw Object.assign(new Error('No space'), { code: 'ENOSPC' });
  fsyncSync(descriptor);
  fs.appendFileSync(syncs, `${fs.fstatSync(descriptor).size}\n`);
};
fs.statfsSync = (path) =>
  fs.existsSync(free)
    ? { bsize: 1, bavail: Number(fs.readFileSync(free, 'utf8')) }
    : statfsSync(path);
syncBuiltinESMExports();
