import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { fileWith, kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { writeAdvisories } from '#testing/builders/advisories.js';
import { inParallel } from '#testing/product/client.js';
import { useProduct } from '#testing/product/product.js';
import { SEPARATE_PROCESSES } from '#testing/product/stores.js';
import { indicatorBundle } from '#testing/builders/indicator-bundle.js';

const BASE = '/api/orchestrator/god-mode';
const REPORTS = ['status', 'ciso', 'ciso?format=html', 'aspm', 'compliance', 'hunt-pack'];

const [IN_ASSET, WATCHED, OTHER, FRESH] = [
  'CVE-2025-90001',
  'CVE-2025-90002',
  'CVE-2025-90003',
  'CVE-2025-90004',
];
const ADDRESS = '203.0.114.7';
const ASSET_NAME = 'Secret project bot';

const product = useProduct({
  // An account's export, which is searched for leaks, needs every service that stores data.
  services: ['orchestrator', 'intel', 'posture', 'redteam'],
  clock: true,
  env: { BARTIZAN_ANONYMOUS_PER_HOUR: '1000' },
});

let owner;
let free;

const read = async (client, path) => (await client.get(`${BASE}/${path}`).expect(200)).body;
const start = async (body) => (await product.admin.post(`${BASE}/run`, body).expect(200)).body;

function ended({ job_id }) {
  const check = async () => {
    const job = await read(product.admin, `jobs/${job_id}`);
    return job.status !== 'running' && job;
  };
  return vi.waitUntil(check, { timeout: 100_000, interval: 200 });
}

beforeAll(() => product.setClock('2025-03-01T10:00:00Z'));

test('before any run, the reports say that nothing is known', async () => {
  expect(await read(product.anonymous, 'ciso')).toMatchObject({
    generated_at: null,
    posture_grade: 'C',
    provisional: true,
  });
  expect(await read(product.anonymous, 'status')).toMatchObject({
    run_in_progress: false,
    last_run: null,
    phase_count: 12,
  });
  expect((await read(product.anonymous, 'hunt-pack')).hunts).toEqual([]);
});

async function loadIntel() {
  const entry = (id, product, flaw, dateAdded, more) =>
    kevEntry(id, {
      product,
      vulnerabilityName: `${product} ${flaw}`,
      dateAdded,
      cwes: [],
      ...more,
    });
  const kev = kevFeed('2025-03-01', [
    entry(IN_ASSET, 'Langflow', 'Code Injection', '2025-02-01'),
    entry(WATCHED, 'Mail Server', 'SQL Injection <script>', '2025-02-20', {
      knownRansomwareCampaignUse: 'Known',
    }),
    entry(OTHER, 'Chromium', 'Use-After-Free', '2025-02-10'),
    entry(FRESH, 'Mail Server', 'File Upload', '2025-03-01'),
  ]);
  const bundle = indicatorBundle(WATCHED, ADDRESS, '2025-02-25T00:00:00.000Z');
  const { code, output } = await product.run(
    'import',
    writeAdvisories(),
    fileWith(kev),
    fileWith(bundle),
    fileWith('value,last_seen\nold.example,2020-01-01\n', 'old.csv'),
  );
  if (code !== 0) throw new Error(output);
}

async function abuseTheApi(account) {
  const [busy, revoked] = [await product.key(account), await product.key(account)];
  for (const minute of [1, 2, 3, 4, 5]) {
    await product.setClock(`2025-03-01T10:0${minute}:05Z`);
    // In turn, as the last of a crowd may be counted a minute late.
    for (let left = minute === 5 ? 70 : 2; left > 0; left--) {
      await busy.get('/api/v1/intel/top-threats').expect(200);
    }
  }
  await account.delete(`/api/developer/keys/${revoked.id}`).expect(200);
  await inParallel(6, () => product.login(account.email, 'a guess'));
  await inParallel(25, (index) => account.get(`/api/ai-security/assets/ast_${index}`));
  await sleep(1000);
  await revoked.get('/api/v1/auth/me').expect(401);
  await sleep(2000);
}

describe('a run', () => {
  let starts;
  let job;

  beforeAll(async () => {
    await loadIntel();
    [owner, free] = [
      await product.account('ENTERPRISE'),
      await product.account('FREE', { ai_per_hour: 1000, intel_per_minute: 1000 }),
    ];
    const components = [{ ecosystem: 'PyPI', name: 'acme-flow-ai', version: '1.9' }];
    const asset = {
      name: ASSET_NAME,
      type: 'agent',
      provider: 'own',
      env: 'production',
      endpoint: 'https://bot.invalid/',
      components,
    };
    await owner.post('/api/ai-security/assets/register', asset).expect(200);
    const watchlist = await owner.post('/api/v1/intel/watchlists', {
      name: 'Ours',
      entries: [{ product: 'Mail Server' }],
    });
    if (!watchlist.ok) throw new Error(watchlist.text);
    await abuseTheApi(owner);
    starts = await inParallel(4, () => start());
    job = await ended(starts[0]);
  });

  test('is one at a time, and each phase records its work', () => {
    expect(new Set(starts.map(({ job_id }) => job_id)).size).toBe(1);
    expect(job.phases.map(({ status }) => status)).toEqual(Array(12).fill('completed'));
    expect(Object.fromEntries(job.phases.map(({ name, counts }) => [name, counts]))).toMatchObject({
      expire_indicators: { active: 1 },
      select_active_cves: { selected: 4 },
      map_attack: { inferred: 4 },
      correlate_indicators_and_ransomware: { with_indicators: 1 },
      match_watchlists_and_components: { watchlist_hits: 2, component_hits: 1 },
      reassess_assets: { assets: 1, rescanned: 1 },
      detect_api_abuse: { anomalies: 4 },
    });
  });

  test('tells an account of its own assets, watchlists and abuse', async () => {
    const ciso = await read(owner, 'ciso');
    expect(ciso).toMatchObject({
      scope: 'account',
      posture_grade: 'F',
      cve_counts: { active: 4, cisa_kev: 4 },
      triage_unavailable: false,
    });
    expect(ciso.grade_reasons).toContain(
      'It loses 10 for exploited CVEs in components of your assets (1 found).',
    );
    expect(ciso.recommendations[0].cves).toEqual([IN_ASSET]);
    const exposures = Object.fromEntries(
      ciso.cisa_kev_entries.map(({ id, exposure }) => [id, exposure]),
    );
    expect(exposures).toMatchObject({
      [IN_ASSET]: 'affects_your_assets',
      [WATCHED]: 'on_your_watchlist',
      [OTHER]: 'review',
    });

    const aspm = await read(owner, 'aspm');
    expect(aspm).toMatchObject({
      assets_scanned: 1,
      critical_findings: [{ asset_name: ASSET_NAME }],
    });
    const types = aspm.zero_trust_anomalies.map(({ type }) => type);
    expect(types).toEqual(['failed_logins', 'id_enumeration', 'revoked_key_use', 'burst']);
    expect(await read(product.admin, 'aspm')).toEqual({
      ...aspm,
      scope: 'platform',
      exposure_as_of: null,
    });
  });

  test("names the stale feeds, and no old file of the team's own", async () => {
    const { items } = (await product.admin.get('/api/v1/intel/sources')).body.data;
    expect(items.some(({ id, stale }) => id.startsWith('file:') && stale)).toBe(true);
    expect((await read(owner, 'ciso')).stale_feeds).toEqual(['osv']);
  });

  test("dates an account's printable report by when it is read", async () => {
    const { exposure_as_of } = await read(owner, 'ciso');
    const { text } = await owner.get(`${BASE}/ciso`, { format: 'html' });
    expect(Date.parse(/Made\s+(\S+Z)/.exec(text)[1])).toBeGreaterThanOrEqual(
      Date.parse(exposure_as_of),
    );
  });

  test('maps each CVE to controls by its nature', async () => {
    const { frameworks } = await read(owner, 'compliance');
    const gaps = Object.fromEntries(
      frameworks.flatMap(({ control_gaps }) => control_gaps).map((gap) => [gap.control, gap]),
    );
    expect(frameworks.filter(({ control_gaps }) => control_gaps.length > 0)).toHaveLength(6);
    expect(gaps['LLM03:2025']).toMatchObject({
      status: 'affects_your_assets',
      affecting_assets: [IN_ASSET],
      to_review: [],
    });
    expect(gaps['Art. 5(1)(f)']).toMatchObject({ status: 'review', to_review: [WATCHED] });
    expect(gaps['CC6.8'].to_review).toEqual([OTHER]);
  });

  test('builds a hunt pack that pages, and a page in which titles stay text', async () => {
    const first = await read(owner, 'hunt-pack?limit=3');
    const hunts = [
      ...first.hunts,
      ...(await read(owner, `hunt-pack?cursor=${first.next_cursor}`)).hunts,
    ];
    expect(hunts.map(({ id }) => id).sort()).toEqual([IN_ASSET, WATCHED, OTHER, FRESH]);
    const { sigma_rules, kql_queries, yara_rules } = hunts.find(({ id }) => id === WATCHED);
    expect([
      sigma_rules[0].basis,
      kql_queries[0].text.includes(ADDRESS),
      yara_rules.length,
    ]).toEqual(['indicator', true, 3]);
    expect((await owner.get(`${BASE}/ciso?format=html`)).text).toContain(
      'SQL Injection &lt;script&gt;',
    );
  });

  test('no route gives anonymous and Free callers an indicator, a new CVE or anything of an account', async () => {
    const { paths } = (await product.anonymous.get('/openapi.json')).body;
    const routes = Object.keys(paths).filter(
      (path) => paths[path].get && /^\/(api|taxii)/.test(path),
    );
    const urls = routes.flatMap((path) =>
      [FRESH, WATCHED].map(
        (id) => `${path.replace(/\{\w+\}/g, id)}?q=${id === FRESH ? 'mail' : '203.0.114'}`,
      ),
    );
    const secrets = [ADDRESS, 'File Upload', ASSET_NAME, owner.id, owner.email];
    const leaksTo = async (client) => {
      const texts = [];
      for (const url of new Set([...urls, ...REPORTS.map((report) => `${BASE}/${report}`)])) {
        const response = await client.get(url);
        if (response.ok) texts.push(response.text);
      }
      return [...secrets, FRESH].filter((secret) => texts.some((text) => text.includes(secret)));
    };
    expect([await leaksTo(product.anonymous), await leaksTo(free)]).toEqual([[], []]);
    expect(await leaksTo(owner)).toEqual([...secrets, FRESH]);
    expect(await read(free, 'ciso')).toMatchObject({
      cve_counts: { active: 3 },
      provisional: true,
    });
    expect((await read(free, 'status')).last_run.phases[0]).not.toHaveProperty('counts');
  });

  test('takes the admin key, and a sound max_items', async () => {
    const run = (client, body) => client.post(`${BASE}/run`, body);
    const responses = [
      await run(product.anonymous),
      await run(await product.key(free)),
      await run(product.admin, { max_items: 0 }),
    ];
    expect(responses.map(({ status }) => status)).toEqual([401, 403, 400]);
  });

  test('resumes after a kill', async () => {
    const started = await start({ max_items: 2 });
    await vi.waitUntil(
      async () =>
        (await read(product.admin, `jobs/${started.job_id}`)).phases[0].status !== 'pending',
      { timeout: 30_000, interval: 5 },
    );
    await product.restart('SIGKILL');
    expect((await ended(started)).status).toBe('completed');
    expect(await read(product.admin, 'hunt-pack')).toMatchObject({
      job_id: started.job_id,
      total: 2,
    });
    // An account's own flaws come on top of the world's.
    expect((await read(owner, 'hunt-pack')).total).toBe(3);
  });

  test.runIf(SEPARATE_PROCESSES)(
    'that fails names the phase, and the last good reports stay, saying what is not known',
    async () => {
      const before = await read(owner, 'ciso');
      await product.commands.find(({ stdout }) => stdout.includes('posture')).stop();
      const failed = await ended(await start());
      expect(failed.phases.find(({ status }) => status === 'failed')).toMatchObject({
        name: 'match_watchlists_and_components',
        error: expect.stringContaining('posture'),
      });
      const after = await read(owner, 'ciso');
      expect(after).toMatchObject({
        job_id: before.job_id,
        posture_grade: before.posture_grade,
        triage_unavailable: true,
        exposure: null,
        cisa_kev_entries: before.cisa_kev_entries.filter(
          ({ exposure }) => exposure !== 'affects_your_assets',
        ),
      });
      expect(after.executive_summary).toMatch(/^Which flaws are open in your assets is not known/);
    },
  );

  // With posture still away, the run is tried again and again, which leaves time to cancel it.
  test.runIf(SEPARATE_PROCESSES)(
    'that the admin cancels is the last run, and is audited',
    async () => {
      const { admin } = product;
      const started = await start();
      const { jobs } = (await admin.get('/api/admin/jobs', { queue: 'orchestrator.run' })).body;
      const { id } = jobs.find(({ subject }) => subject === started.job_id);
      await admin.post(`/api/admin/jobs/${id}/cancel`).expect(200);
      await ended(started);
      const { last_run } = await read(admin, 'status');
      expect(last_run).toMatchObject({ job_id: started.job_id, status: 'cancelled' });

      await admin.post(`/api/admin/jobs/${id}/retry`).expect(200);
      const summary = `The admin retried a job of orchestrator.run, for ${started.job_id}.`;
      expect((await admin.get('/api/admin/audit', { limit: 2 })).body.entries).toMatchObject([
        { action: 'job.retried', target: id, summary },
        { action: 'job.cancelled', target: id },
      ]);
    },
  );

  test('starts by itself when one is due', async () => {
    product.env.BARTIZAN_PIPELINE_MINUTES = '1';
    await product.setClock('2025-03-01T10:30:00Z');
    await product.restart();
    const lastRun = async () => (await read(product.anonymous, 'status')).last_run;
    await expect
      .poll(lastRun, { timeout: 100_000, interval: 500 })
      .toMatchObject({ trigger: 'schedule', status: 'completed' });
  });
});
