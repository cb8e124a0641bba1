// Records this release in test/releases/VERSION: a database written through the API, what the API
// then answered, and the OpenAPI document. Run it once for a release, with DATABASE_URL and
// REDIS_URL set and pg_dump on the PATH.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { productVersion } from '#platform';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { furnish } from '#testing/product/belongings.js';
import { ROOT } from '#testing/product/command.js';
import { readBack } from '#testing/product/read-back.js';
import { OPENAPI } from '#testing/product/routes.js';
import { setup } from '#testing/product/scratch-setup.js';
import { openStockedProduct } from '#testing/product/stocked-product.js';
import { embeddedStore, SEPARATE_PROCESSES } from '#testing/product/stores.js';

const MARK = 'keepsake';

async function runPipeline({ admin }) {
  const { job_id } = (await admin.post('/api/orchestrator/god-mode/run').expect(200)).body;
  const read = () => admin.get(`/api/orchestrator/god-mode/jobs/${job_id}`).expect(200);
  while ((await read()).body.status === 'running') await sleep(200);
}

/** A job that ran after the replies were read would make the database differ from them. */
async function untilIdle({ admin }) {
  const has = async (status) =>
    (await admin.get('/api/admin/jobs', { status }).expect(200)).body.jobs.length > 0;
  while ((await has('waiting')) || (await has('running'))) await sleep(200);
}

async function useProduct(product) {
  const target = await startTarget('openai_chat', BEHAVIOURS.gullible);
  try {
    const owner = await product.account('ENTERPRISE');
    const owned = await furnish(product, owner, MARK, target);
    const { key } = await product.key(owner);
    await runPipeline(product);
    await untilIdle(product);
    const replies = await readBack(owner, owned, MARK);
    return { at: new Date(), email: owner.email, token: owner.token, key, owned, replies };
  } finally {
    target.close();
  }
}

/** Plain statements, which the embedded database can run too. */
function dump(url) {
  const flags = ['--no-owner', '--no-privileges', '--rows-per-insert=100'];
  const sql = execFileSync('pg_dump', [...flags, url], { encoding: 'utf8', maxBuffer: 1e8 });
  return sql.replace(/^(\\(un)?restrict|-- Dumped) .*\n/gm, '');
}

async function embeddedFormat() {
  const { env } = await embeddedStore();
  return readFileSync(join(env.BARTIZAN_DATA_DIR, 'database/PG_VERSION'), 'utf8').trim();
}

if (!SEPARATE_PROCESSES) throw new Error('Set DATABASE_URL and REDIS_URL.');
const folder = join(ROOT, 'test/releases', productVersion());
// It fails where the folder exists, since a release's record must never change.
mkdirSync(folder);
const save = (name, text) => writeFileSync(join(folder, `${name}.gz`), gzipSync(text));

const removeScratch = setup();
const product = await openStockedProduct();
try {
  const record = { ...(await useProduct(product)), embeddedFormat: await embeddedFormat() };
  await product.stop();
  save('record.json', JSON.stringify(record, null, 2));
  save('database.sql', dump(product.env.DATABASE_URL));
  save('openapi.json', JSON.stringify(OPENAPI));
  console.log(`Recorded ${Object.keys(record.replies).length} replies in ${folder}.`);
} finally {
  await product.close();
  await removeScratch();
}
