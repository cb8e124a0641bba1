import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { AssessmentDetail } from '#contracts';
import { countStatuses } from '#testing/product/client.js';
import { product } from '#testing/product/shared.js';
import { register, scan } from '#testing/builders/assets.js';

const BASE = '/api/ai-security/governance';
let account;
beforeAll(async () => (account = await product.account('PRO')));

async function assess(fields, client = account) {
  const input = { framework_id: 'owasp-llm', org_context: 'A bank', ai_use_cases: [], ...fields };
  const { body } = await client.post(`${BASE}/assess`, input).expect(200);
  return { ...AssessmentDetail.parse(body), path: `${BASE}/assessments/${body.assessment_id}` };
}

const idsOf = ({ controls }) => controls.map(({ id }) => id);

test('the counts of controls are those of the catalogues', async () => {
  const { frameworks } = (await product.anonymous.get(`${BASE}/frameworks`).expect(200)).body;
  expect(frameworks.map(({ controls }) => controls)).toEqual([72, 38, 42, 10]);
  for (const { id, controls } of frameworks) {
    const { catalogue } = (await product.anonymous.get(`${BASE}/frameworks/${id}`)).body;
    expect(new Set(catalogue.map((control) => control.id)).size).toBe(controls);
  }
});

test('EU duties follow tier and role, and a prohibited use is the first gap', async () => {
  const eu = (ai_use_cases, role) => assess({ framework_id: 'eu-ai-act', ai_use_cases, role });
  expect(idsOf(await eu(['Spam filter']))).toEqual(['Art. 5', 'Art. 4']);
  expect(idsOf(await eu(['Project Falcon']))).toContain('Art. 9');
  const result = await eu(['CV screening', 'Social scoring'], 'deployer');
  expect(idsOf(result)).toContain('Art. 26(2)');
  expect(idsOf(result)).not.toContain('Art. 9');
  expect(result).toMatchObject({ score: null, coverage: 0, provisional: true });
  expect(result.gaps[0].reason).toContain('Art. 5(1)(c)');
});

test('neither prose nor a link passes a control, and a later scan overrules an answer', async () => {
  const owner = await product.account('PRO');
  const { path } = await assess({}, owner);
  const answers = [
    { control_id: 'llm01', status: 'implemented', notes: 'We are fully compliant.' },
    { control_id: 'LLM06', status: 'implemented', evidence_links: ['https://wiki.example/a'] },
  ];
  const { body } = await owner.patch(path, { answers }).expect(200);
  expect(body).toMatchObject({ score: 10, coverage: 20, counts: { claimed: 2, pass: 0 } });

  const asset = await register(owner, { tools: ['terminal'] });
  await scan(owner, asset);
  const later = (await owner.get(path)).body;
  expect(later.gaps[0]).toMatchObject({ control_id: 'LLM06', result: 'fail' });
  // Another file's run of the pipeline may have scanned the asset again.
  const { evidence } = later.controls[5];
  const { body: cited } = await owner.get(`${asset.path}/scans/${evidence[0].scan_id}`).expect(200);
  expect(evidence).toMatchObject([{ asset_id: asset.asset_id, date: cited.scanned_at }]);
  const { assessments } = (await owner.get(`${BASE}/assessments`)).body;
  expect(assessments).toMatchObject([{ score: 5, coverage: 20 }]);
});

test('text stays text in both exports', async () => {
  const notes = '=1+1,"<script>alert(1)</script>"';
  const { path } = await assess({ org_context: notes, ai_use_cases: [notes] });
  await account.patch(path, { answers: [{ control_id: 'LLM01', status: 'partial', notes }] });
  const rows = parse((await account.get(`${path}/export`)).text, { bom: true, columns: true });
  expect([rows.length, rows[0].notes]).toEqual([10, `'${notes}`]);
  const page = await account
    .get(`${path}/export`, { format: 'html' })
    .expect('content-type', /html/);
  expect(page.text).toContain('&lt;script&gt;');
  expect(page.text).not.toContain('<script');
});

test('bad input names the field and saves nothing', async () => {
  const { path } = await assess();
  const good = { control_id: 'LLM01', status: 'partial' };
  const answer = (bad) => account.patch(path, { answers: [good, { ...good, ...bad }] });
  const responses = await Promise.all([
    account.post(`${BASE}/assess`, { framework_id: 'sox', ai_use_cases: [] }),
    answer({ control_id: 'LLM11' }),
    answer({ status: 'not_applicable' }),
    answer({ evidence_links: ['javascript:alert(1)'] }),
  ]);
  expect(responses.map(({ body }) => body.errors[0].field)).toEqual([
    'framework_id',
    'answers.1.control_id',
    'answers.1.notes',
    'answers.1.evidence_links',
  ]);
  expect((await account.get(path)).body.coverage).toBe(0);
});

test("another account's assessment or asset is 404 on every route", async () => {
  const { path } = await assess();
  const asset_ids = [(await register(account)).asset_id];
  const stranger = await product.account('PRO');
  const responses = await Promise.all([
    stranger.get(path),
    stranger.get(`${path}/export`),
    stranger.patch(path, { answers: [{ control_id: 'LLM01', status: 'partial' }] }),
    stranger.delete(path),
    stranger.post(`${BASE}/assess`, { framework_id: 'owasp-llm', ai_use_cases: [], asset_ids }),
  ]);
  expect(countStatuses(responses)).toEqual({ 404: 5 });
  await account.delete(path).expect(200);
});
