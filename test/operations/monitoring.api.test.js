import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { fileWith, kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { ROOT } from '#testing/product/command.js';
import { useProduct } from '#testing/product/product.js';

const LIVE = '/api/v1/intel/live';
const spans = [];

const collector = createServer(async (incoming, reply) => {
  for (const { scopeSpans } of (await json(incoming)).resourceSpans) {
    spans.push(...scopeSpans.flatMap((scope) => scope.spans));
  }
  reply.end('{}');
});

afterAll(() => collector.close());

const product = useProduct({
  services: ['auth', 'intel'],
  async env() {
    await once(collector.listen(0, '127.0.0.1'), 'listening');
    return {
      BARTIZAN_METRICS_PORT: '0',
      BARTIZAN_MAX_REQUESTS: '16',
      BARTIZAN_DRAIN_SECONDS: '2',
      BARTIZAN_TRACES: '1',
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
      OTEL_BSP_SCHEDULE_DELAY: '100',
    };
  },
});

let account;
beforeAll(async () => (account = await product.account('ENTERPRISE')));

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

/** The metrics of all processes, as one text. */
async function scrape() {
  const servers = product.logs().filter(({ msg }) => msg === 'Serving metrics');
  const replies = servers.map(({ port }) => fetch(`http://127.0.0.1:${port}/metrics`));
  return (await Promise.all(replies.map(async (reply) => (await reply).text()))).join('');
}

function total(metrics, series) {
  const lines = metrics.split('\n').filter((line) => line.startsWith(series));
  return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

test('requests are counted by pattern, on a port that is not the public one', async () => {
  for (const id of ['CVE-2020-0001', 'CVE-2020-0002']) {
    await account.get(`/api/v1/intel/threats/${id}`).expect(404);
  }
  await product.anonymous.get('/metrics').expect(404);
  const metrics = await scrape();
  const labels = 'method="GET",route="/api/v1/intel/threats/:id",status="404"';
  expect(total(metrics, `bartizan_http_requests_total{${labels}}`)).toBe(2);
  expect(metrics).toContain('bartizan_availability_requests_total{outcome="failed"} 0');
  expect(metrics).not.toMatch(new RegExp(`CVE-2020|${account.id}`));
});

test('every metric that an alert reads exists', async () => {
  const rules = readFileSync(join(ROOT, 'k8s/bartizan/files/alerts.yaml'), 'utf8');
  const metrics = await scrape();
  const names = [...new Set(rules.match(/bartizan_\w+/g))];
  expect(names.length).toBeGreaterThan(8);
  expect(names.filter((name) => !metrics.includes(`# TYPE ${name} `))).toEqual([]);
});

test('an old feed file shows as stale, and a feed that was never used does not', async () => {
  const old = kevFeed('2024-04-01', [kevEntry('CVE-2020-0001')]);
  await product.run('import', fileWith(old));
  const stale = new Set((await scrape()).match(/^bartizan_feed_stale.*/gm));
  expect([...stale]).toEqual(['bartizan_feed_stale{feed="cisa-kev"} 1']);
});

test("a trace continues the caller's, and reaches the service", async () => {
  const [traceId, callerSpan] = ['ab'.repeat(16), 'cd'.repeat(8)];
  await account
    .get(LIVE, { vendor: 'confidential' })
    .set('traceparent', `00-${traceId}-${callerSpan}-01`)
    .expect(200);
  const childOf = (id, name) =>
    spans.find((span) => span.parentSpanId === id && span.name.startsWith(name));
  await eventually(() => {
    const gateway = childOf(callerSpan, `GET ${LIVE}`);
    const call = childOf(gateway.spanId, 'intel/');
    expect(childOf(call.spanId, 'intel/').traceId).toBe(traceId);
    expect(product.logs().some(({ trace_id }) => trace_id === traceId)).toBe(true);
  });
  expect(JSON.stringify(spans)).not.toContain('confidential');
});

test('the admin lists jobs page by page, and cannot change one that has ended', async () => {
  const list = async (query) => (await product.admin.get('/api/admin/jobs', query)).body;
  const ended = await eventually(async () => {
    const { jobs } = await list({ status: 'completed', queue: 'intel.refresh-scores' });
    expect(jobs[0]).toMatchObject({ attempts: 1, last_error: null });
    return jobs[0];
  });
  const first = await list({ limit: 1 });
  const second = await list({ limit: 1, cursor: first.next_cursor });
  expect(second.jobs[0].id).not.toBe(first.jobs[0].id);
  for (const action of ['retry', 'cancel']) {
    await product.admin.post(`/api/admin/jobs/${ended.id}/${action}`).expect(409);
    await product.admin.post(`/api/admin/jobs/none/${action}`).expect(404);
    await account.post(`/api/admin/jobs/${ended.id}/${action}`).expect(403);
  }
});

test("the admin's changes to sources and the allow-list are in the audit log", async () => {
  const { admin } = product;
  const { id } = (await admin.post('/api/admin/allow-list', { value: 'ours[.]example' })).body;
  await admin.delete(`/api/admin/allow-list/${id}`).expect(200);
  await admin.patch('/api/admin/sources/cisa-kev', { paused: true }).expect(200);
  await admin.post('/api/admin/sources/cisa-kev/sync').expect(409);
  const purged = await admin.post('/api/admin/sources/cisa-kev/purge').expect(200);

  const { entries } = (await admin.get('/api/admin/audit', { limit: 4 })).body;
  expect(entries.map(({ summary }) => summary)).toEqual([
    'The admin purged cisa-kev. Records removed: 1.',
    'The source "CISA KEV" was updated.',
    'The admin took ours.example off the allow-list.',
    'The admin put ours.example on the allow-list.',
  ]);
  expect(entries[0]).toMatchObject({
    account_id: '',
    actor: 'admin',
    address: '127.0.0.1',
    request_id: purged.headers['x-request-id'],
  });
});

test('uploads that stall hold no place', async () => {
  const stalled = [];
  // One by one, as an upload does hold a place until its caller has been checked.
  while (stalled.length < 40) {
    const url = `${product.urls[stalled.length % product.urls.length]}/api/auth/login`;
    const upload = request(url, { method: 'POST', headers: { 'content-length': 1_000_000 } });
    stalled.push(upload.on('error', () => undefined));
    await new Promise((sent) => upload.write('{', sent));
    expect((await account.get(LIVE)).status).toBe(200);
  }
  for (const upload of stalled) upload.destroy();
});

test('a flood is shed with 503, and every place is given back', async () => {
  const responses = await inParallel(150, () => account.get(LIVE));
  expect(Object.keys(countStatuses(responses))).toEqual(['200', '503']);
  const shed = responses.filter(({ status }) => status === 503);
  expect([shed[0].body.code, shed[0].headers['retry-after']]).toEqual(['UNAVAILABLE', '1']);
  await eventually(async () => {
    const metrics = await scrape();
    expect(total(metrics, 'bartizan_shed_total')).toBe(shed.length);
    expect(total(metrics, 'bartizan_http_requests_running')).toBe(0);
  });
});

test('a gateway that is told to stop is not ready, and still serves', async () => {
  const [url] = product.urls;
  const stopped = product.commands[0].stop();
  await eventually(async () => expect((await fetch(`${url}/health/ready`)).status).toBe(503));
  const reply = await fetch(url + LIVE, { headers: account.headers });
  expect([reply.status, reply.headers.get('connection')]).toEqual([200, 'close']);
  expect((await stopped).code).toBe(0);
});
