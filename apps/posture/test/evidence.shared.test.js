import { randomBytes } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { MAX_EVIDENCE_BYTES } from '#contracts';
import { register, scan } from '#testing/builders/assets.js';
import { recordsIn, sha256, unzipped } from '#testing/product/download.js';
import { member, outcome, product, ROOMY } from '#testing/product/shared.js';

const BASE = '/api/ai-security/governance';
const PAGE = Buffer.from('<script>alert(1)</script>');

let owner, analyst;
beforeAll(async () => {
  owner = await product.account('PRO', ROOMY);
  analyst = await member(owner, 'analyst');
});

async function assess(more = {}) {
  const { body } = await owner
    .post(`${BASE}/assess`, { framework_id: 'owasp-llm', ai_use_cases: [], ...more })
    .expect(200);
  return `${BASE}/assessments/${body.assessment_id}`;
}
const answer = (client, path, status) =>
  client.patch(path, { answers: [{ control_id: 'LLM09', status }] }).expect(200);
const attach = (path, bytes, more = {}) =>
  analyst.post(`${path}/files`, {
    control_id: 'LLM09',
    name: 'Prüfung "1".html',
    base64: bytes.toString('base64'),
    ...more,
  });
const controlIn = async (path) => (await owner.get(path)).body.controls[8];

test('a file passes a control for a year, and a control that does not pass falls overdue', async () => {
  const path = await assess();
  await answer(analyst, path, 'implemented');
  await owner.patch(`${path}/controls`, { control_id: 'llm09', owner: analyst.email }).expect(200);
  await owner.patch(`${path}/controls`, { control_id: 'LLM09', due_at: '2020-01-01' }).expect(200);
  await attach(path, PAGE, { collected_at: new Date(Date.now() - 366 * 86_400_000) }).expect(201);
  expect(await controlIn(path)).toMatchObject({
    result: 'claimed',
    overdue: true,
    owner: { email: analyst.email },
    files: [{ stale: true }],
  });

  const { body: file } = await attach(path, PAGE).expect(201);
  expect(await controlIn(path)).toMatchObject({ result: 'pass', overdue: false });
  await owner.delete(`${path}/files/${file.id}`).expect(200);
  expect((await controlIn(path)).result).toBe('claimed');
});

test('the history keeps each answer with who gave it', async () => {
  const path = await assess();
  await answer(owner, path, 'not_implemented');
  await answer(analyst, path, 'implemented');
  await answer(analyst, path, 'unanswered');
  const { answers } = (await owner.get(`${path}/history`, { control_id: 'LLM09' })).body;
  expect(answers.map(({ status, answered_by_name }) => [status, answered_by_name])).toEqual([
    ['unanswered', analyst.email],
    ['implemented', analyst.email],
    ['not_implemented', owner.email],
  ]);
});

test('colleagues who answer at the same time are each logged with their own change', async () => {
  const path = await assess();
  const controls = Array.from({ length: 8 }, (_, at) => `LLM0${at + 1}`);
  const answerOne = (id) =>
    analyst.patch(path, { answers: [{ control_id: id.toLowerCase(), status: 'partial' }] });
  await Promise.all(controls.map((id) => answerOne(id).expect(200)));
  const query = { target: path.split('/').at(-1), action: 'assessment.answered' };
  const { entries } = (await owner.get('/api/account/audit', query)).body;
  expect(entries.map(({ changes }) => changes.map(({ field }) => field).join()).sort()).toEqual(
    controls,
  );
});

test('a file has a limit, and is only a download for its own account', async () => {
  const path = await assess();
  const largest = randomBytes(MAX_EVIDENCE_BYTES);
  const { body: file } = await attach(path, largest).expect(201);
  const { body, headers } = await owner
    .get(`${path}/files/${file.id}`)
    .responseType('blob')
    .expect(200);
  expect([sha256(body), file.sha256]).toEqual([sha256(largest), sha256(largest)]);
  expect(headers).toMatchObject({
    'content-type': 'application/octet-stream',
    'x-content-type-options': 'nosniff',
    'content-disposition': `attachment; filename="Pr_fung _1_.html"; filename*=UTF-8''Pr%C3%BCfung%20%221%22.html`,
  });
  expect(await outcome((await product.account('PRO')).get(`${path}/files/${file.id}`))).toBe(
    '404 NOT_FOUND',
  );
  expect(await outcome(product.anonymous.get(`${path}/files/${file.id}`))).toBe(
    '401 AUTH_REQUIRED',
  );

  expect((await attach(path, Buffer.alloc(MAX_EVIDENCE_BYTES + 1))).body.message).toContain(
    'at most 5 MiB',
  );
  for (const bad of [
    { name: '../a' },
    { base64: 'not base64!' },
    { collected_at: '2099-01-01' },
    { control_id: 'LLM11' },
  ]) {
    expect((await attach(path, PAGE, bad)).body.errors[0].field).toBe(Object.keys(bad)[0]);
  }
});

test('a bundle is marked as made on Unix, without which unzip garbles names that are not ASCII', async () => {
  const { body } = await owner.get(`${await assess()}/bundle`).responseType('blob');
  const directory = body.readUInt32LE(body.length - 6);
  const [system, mode] = [body[directory + 5], body.readUInt16LE(directory + 40)];
  expect([system, mode.toString(8)]).toEqual([3, '100644']);
});

test('a bundle has the evidence, scans, exposure and audit entries, and a hash of each', async () => {
  const asset = await register(owner, {
    name: '../Chat',
    components: [{ ecosystem: 'PyPI', name: 'acme-flow-ai', version: '1.0' }],
  });
  await scan(owner, asset);
  const path = await assess({ asset_ids: [asset.asset_id] });
  await answer(analyst, path, 'implemented');
  const asMacsWriteIt = { name: 'Prüfung "1".html'.normalize('NFD') };
  const { body: file } = await attach(path, PAGE, asMacsWriteIt).expect(201);

  const files = await unzipped(owner.get(`${path}/bundle`));
  const { 'manifest.json': manifest, SHA256SUMS, ...listed } = files;
  expect(JSON.parse(manifest)).toMatchObject({
    left_out: [],
    files: Object.entries(listed).map(([name, bytes]) => ({
      path: name,
      bytes: bytes.length,
      sha256: sha256(bytes),
    })),
  });
  expect(String(SHA256SUMS)).toContain(`${sha256(manifest)}  manifest.json\n`);
  expect(files[`evidence/LLM09/${file.id}-Prüfung_1_.html`]).toEqual(PAGE);
  expect(JSON.parse(files[`scans/${asset.asset_id}-.._Chat.json`]).asset_id).toBe(asset.asset_id);
  expect(String(files[`exposure/${asset.asset_id}-.._Chat.csv`])).toContain('CVE-2025-90001');
  expect(recordsIn(files['audit.ndjson']).map(({ action }) => action)).toEqual([
    'asset.registered',
    'asset.scanned',
    'assessment.started',
    'assessment.answered',
    'evidence.attached',
    'assessment.exported',
  ]);

  const analysts = await unzipped(analyst.get(`${path}/bundle`));
  expect([analysts['audit.ndjson'], JSON.parse(analysts['manifest.json']).left_out]).toEqual([
    undefined,
    [expect.stringContaining('Audit entries')],
  ]);
});
