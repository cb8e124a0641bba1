import { describe, expect, test, vi } from 'vitest';
import { findingOf, register, scan } from '#testing/builders/assets.js';
import { member, outcome, product, ROOMY, setTier } from '#testing/product/shared.js';

const [IN_ASSET, WATCHED, OTHER] = ['CVE-2025-90001', 'CVE-2025-90002', 'CVE-2025-90003'];
const FLAWED = { components: [{ ecosystem: 'PyPI', name: 'acme-flow-ai', version: '1.0' }] };
const FLAW = `${IN_ASSET}:acme-flow-ai@1.0`;
const REPORTS = '/api/orchestrator/god-mode';

const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();
const triage = (client, id, change) => client.patch(`/api/v1/intel/threats/${id}/triage`, change);
const listed = async (client, path, query) =>
  (await client.get(`/api/v1/intel/${path}`, query).expect(200)).body.data.items;
const idsIn = async (...args) => (await listed(...args)).map(({ id }) => id).sort();

describe('a threat', () => {
  test("leaves the account's lists when it is fixed, and nobody else's", async () => {
    const [owner, other] = [await product.account('PRO'), await product.account('PRO')];
    expect(await idsIn(owner, 'top-threats')).toContain(WATCHED);
    await triage(owner, WATCHED.toLowerCase(), { status: 'fixed' }).expect(200);

    expect(await idsIn(owner, 'top-threats')).not.toContain(WATCHED);
    expect(await idsIn(owner, 'live', { kev: true })).toEqual([IN_ASSET, OTHER]);
    expect(await idsIn(owner, 'live', { triage: 'closed' })).toEqual([WATCHED]);
    expect(await idsIn(owner, 'top-threats', { triage: 'all' })).toContain(WATCHED);
    expect(await listed(owner, 'search', { q: WATCHED })).toMatchObject([
      { triage: { status: 'fixed', open: false } },
    ]);
    const theirs = (await listed(other, 'top-threats')).find(({ id }) => id === WATCHED);
    expect(theirs).not.toHaveProperty('triage');

    await owner.delete(`/api/v1/intel/threats/${WATCHED}/triage`).expect(200);
    expect(await idsIn(owner, 'top-threats')).toContain(WATCHED);
  });

  test('is shown alike on a first page and on a later one', async () => {
    const owner = await product.account('PRO');
    await triage(owner, WATCHED, { note: 'Seen' }).expect(200);
    await triage(owner, OTHER, { note: 'Seen too' }).expect(200);
    const { data } = (await owner.get('/api/v1/intel/live', { kev: true, limit: 1 })).body;
    const later = await listed(owner, 'live', { kev: true, cursor: data.next_cursor });
    expect(later.some((item) => item.triage)).toBe(true);
    expect([...data.items, ...later]).toEqual(await listed(owner, 'live', { kev: true }));
  });

  test('is not changed from a state that is out of date, or overdue on its day', async () => {
    const owner = await product.account('PRO');
    const due_at = new Date().toISOString().slice(0, 10);
    const first = await triage(owner, WATCHED, { due_at, expected_updated_at: null }).expect(200);
    expect(first.body.data).toMatchObject({ due_at: `${due_at}T23:59:59.000Z`, overdue: false });
    const expected_updated_at = first.body.data.updated_at;
    await triage(owner, WATCHED, { status: 'fixed', expected_updated_at: null }).expect(409);
    await triage(owner, WATCHED, { status: 'fixed', expected_updated_at }).expect(200);
    await triage(owner, WATCHED, { status: 'open', expected_updated_at }).expect(409);
    const clear = `/api/v1/intel/threats/${WATCHED}/triage?expected_updated_at=`;
    await owner.delete(clear + expected_updated_at).expect(409);
    const { updated_at } = (await triage(owner, WATCHED, { note: 'Still here' })).body.data;
    expect((await owner.delete(clear + updated_at).expect(200)).body.data.status).toBe('fixed');
  });

  test('has an owner and a due date, and keeps what a change leaves out', async () => {
    const owner = await product.account('PRO');
    const analyst = await member(owner, 'analyst');
    await triage(owner, WATCHED, { owner: analyst.email, due_at: '2025-03-01' }).expect(200);
    await triage(owner, OTHER, { owner: 'me', due_at: inSeconds(3600) }).expect(200);
    await Promise.all([
      triage(analyst, WATCHED, { status: 'in_progress' }).expect(200),
      triage(owner, WATCHED, { note: 'Waiting for the vendor.' }).expect(200),
    ]);

    expect((await analyst.get(`/api/v1/intel/threats/${WATCHED}`)).body.data.triage).toMatchObject({
      status: 'in_progress',
      owner: { id: analyst.userId, email: analyst.email },
      note: 'Waiting for the vendor.',
      open: true,
      overdue: true,
    });
    expect(await idsIn(owner, 'triage')).toEqual([WATCHED, OTHER]);
    expect(await idsIn(owner, 'triage', { triage: 'overdue' })).toEqual([WATCHED]);
    expect(await idsIn(owner, 'triage', { owner: 'me' })).toEqual([OTHER]);
    await triage(owner, WATCHED, { owner: null, due_at: null }).expect(200);
    expect(await idsIn(owner, 'triage', { owner: analyst.email })).toEqual([]);
    expect(await idsIn(owner, 'triage', { triage: 'overdue' })).toEqual([]);
  });

  test('comes back, overdue, when its accepted risk runs out', async () => {
    const owner = await product.account('PRO', ROOMY);
    const { body } = await triage(owner, OTHER, {
      accepted_until: inSeconds(3600),
      reason: 'Isolated',
    }).expect(200);
    expect(body.data).toMatchObject({ status: 'accepted', open: false, overdue: false });
    expect(await idsIn(owner, 'live')).not.toContain(OTHER);

    await triage(owner, OTHER, { accepted_until: inSeconds(3), reason: 'Isolated' }).expect(200);
    const overdue = () => idsIn(owner, 'live', { triage: 'overdue' });
    await expect.poll(overdue, { timeout: 20_000, interval: 200 }).toEqual([OTHER]);
    expect(await idsIn(owner, 'live')).toContain(OTHER);
  });

  test('refuses a change that makes no sense, and keeps none of it', async () => {
    const [owner, stranger] = [await product.account('PRO'), await product.account()];
    const changes = [
      [{ status: 'accepted' }, 'accepted_until'],
      [{ accepted_until: '2020-01-01' }, 'accepted_until'],
      [{ status: 'fixed', accepted_until: inSeconds(60) }, 'accepted_until'],
      [{ owner: stranger.email }, 'owner'],
    ];
    for (const [change, field] of changes) {
      expect((await triage(owner, OTHER, change).expect(400)).body.errors[0].field).toBe(field);
    }
    expect(await outcome(triage(owner, 'CVE-2001-0001', {}))).toBe('404 NOT_FOUND');
    expect(await idsIn(owner, 'triage')).toEqual([]);
  });

  test('is listed again below PRO, and closed again after an upgrade', async () => {
    const owner = await product.account('PRO', ROOMY);
    await triage(owner, OTHER, { status: 'not_affected' }).expect(200);
    await setTier(owner, 'FREE');
    expect(await idsIn(owner, 'live')).toContain(OTHER);
    expect(await outcome(owner.get('/api/v1/intel/live?triage=closed'))).toBe('403 TIER_REQUIRED');
    await setTier(owner, 'PRO');
    expect(await idsIn(owner, 'live')).not.toContain(OTHER);
  });
});

describe('a finding', () => {
  const findings = async (client, query) =>
    (await client.get('/api/ai-security/findings', { limit: 100, ...query }).expect(200)).body;
  const findingIds = async (...args) => (await findings(...args)).findings.map(({ id }) => id);
  const decide = async (client, asset, finding_id, change) =>
    (await client.patch(`${asset.path}/triage`, { finding_id, ...change }).expect(200)).body;

  async function scannedAsset(fields = FLAWED) {
    const owner = await product.account('PRO', ROOMY);
    const asset = await register(owner, fields);
    return { owner, asset, first: await scan(owner, asset) };
  }

  test('leaves the list and the score when it is closed, also in later scans', async () => {
    const { owner, asset, first } = await scannedAsset();
    expect(await findingIds(owner)).toEqual(first.findings.map(({ id }) => id));

    const { security_score } = await decide(owner, asset, FLAW, {
      accepted_until: inSeconds(3600),
      reason: 'Isolated',
    });
    expect(security_score).toBeGreaterThan(first.score);
    expect((await owner.get(asset.path)).body.security_score).toBe(security_score);
    expect(await findingIds(owner)).not.toContain(FLAW);
    expect(await findingIds(owner, { triage: 'closed' })).toEqual([FLAW]);

    const second = await scan(owner, asset);
    expect(second).toMatchObject({ score: security_score, closed_findings: [{ id: FLAW }] });
    expect(findingOf(second, FLAW)).toBeUndefined();
    expect((await decide(owner, asset, FLAW, { status: 'open' })).security_score).toBe(first.score);
  });

  test('is reopened by a scan that still sees what was called fixed', async () => {
    const { owner, asset, first } = await scannedAsset();
    await decide(owner, asset, FLAW, { status: 'fixed', note: 'Upgraded.' });
    expect((await scan(owner, asset)).score).toBe(first.score);
    expect(findingOf(await findings(owner), FLAW).triage).toMatchObject({
      status: 'open',
      note: 'Upgraded.',
      updated_by: null,
    });
  });

  test('whose triage is cleared counts again', async () => {
    const { owner, asset, first } = await scannedAsset();
    await decide(owner, asset, FLAW, { status: 'not_affected' });
    expect(await decide(owner, asset, FLAW, { clear: true })).toMatchObject({
      triage: null,
      security_score: first.score,
    });
  });

  test('that is an open question is not answered by accepting it', async () => {
    const { owner, asset, first } = await scannedAsset({});
    for (const { id } of first.findings.filter(({ basis }) => basis === 'unknown')) {
      await decide(owner, asset, id, { accepted_until: inSeconds(3600), reason: 'Isolated' });
    }
    expect((await owner.get(asset.path)).body).toMatchObject({
      security_score: first.score,
      provisional: true,
    });
  });

  test('does not pass an edited asset off as scanned', async () => {
    const { owner, asset, first } = await scannedAsset({});
    await owner.patch(asset.path, { env: 'staging' }).expect(200);
    for (const { id } of first.findings) await decide(owner, asset, id, { status: 'not_affected' });
    expect((await owner.get(asset.path)).body).toMatchObject({ provisional: true });
    expect(await scan(owner, asset)).toMatchObject({ score: 100, provisional: false });
  });

  test('is filtered by owner and due date, and paged', async () => {
    const { owner, asset, first } = await scannedAsset();
    await decide(owner, asset, FLAW, { owner: 'me', due_at: '2025-03-01' });
    expect(await findingIds(owner, { triage: 'overdue', owner: owner.email })).toEqual([FLAW]);
    const page = await findings(owner, { limit: 2 });
    const rest = await findingIds(owner, { cursor: page.next_cursor });
    expect([page.total, rest]).toEqual([
      first.findings.length,
      first.findings.slice(2).map(({ id }) => id),
    ]);
  });
});

test('what is fixed leaves the grade and the reports without waiting for a run', async () => {
  const owner = await product.account('PRO', ROOMY);
  const asset = await register(owner, FLAWED);
  await owner.post('/api/v1/intel/watchlists', { entries: [{ product: 'Mail Server' }] });
  const { job_id } = (await product.admin.post(`${REPORTS}/run`).expect(200)).body;
  const read = async (name) => (await owner.get(`${REPORTS}/${name}`).expect(200)).body;
  const isPublished = async () => (await read('ciso')).job_id === job_id;
  await vi.waitUntil(isPublished, { timeout: 100_000, interval: 200 });
  const exposures = ({ cisa_kev_entries }) =>
    Object.fromEntries(cisa_kev_entries.map(({ id, exposure }) => [id, exposure]));

  const before = await read('ciso');
  expect(exposures(before)).toEqual({
    [IN_ASSET]: 'affects_your_assets',
    [WATCHED]: 'on_your_watchlist',
    [OTHER]: 'review',
  });
  const risksBefore = JSON.stringify(await read('aspm'));

  await triage(owner, WATCHED, { status: 'fixed' }).expect(200);
  const patched = await read('ciso');
  expect(exposures(patched)).not.toHaveProperty(WATCHED);
  expect(patched.posture_score).toBeGreaterThan(before.posture_score);

  await owner.patch(`${asset.path}/triage`, { finding_id: FLAW, status: 'fixed' }).expect(200);
  const after = await read('ciso');
  expect(exposures(after)).toEqual({ [IN_ASSET]: 'review', [OTHER]: 'review' });
  expect(after.posture_score).toBeGreaterThan(patched.posture_score);
  expect(risksBefore).toContain('acme-flow-ai');
  expect(JSON.stringify(await read('aspm'))).not.toContain('acme-flow-ai');
});
