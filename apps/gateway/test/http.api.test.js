import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { ADMIN_KEY, PASSWORD, useProduct } from '#testing/product/product.js';
import { SEPARATE_PROCESSES } from '#testing/product/stores.js';

const ORIGIN = 'https://soc.example.com';
const LOGIN = '/api/auth/login';

const product = useProduct({
  services: ['intel'],
  env: {
    BARTIZAN_CORS_ORIGINS: ORIGIN,

    BARTIZAN_ANONYMOUS_PER_HOUR: '2',
  },
});
const { anonymous } = product;

function expectError(response, status, code) {
  const request_id = response.headers['x-request-id'];
  expect(request_id).toBeTruthy();
  expect(response.body).toMatchObject({
    success: false,
    code,
    message: expect.any(String),
    request_id,
  });
  expect(response.status).toBe(status);
}

describe('errors all have one body', () => {
  test('for an unknown route or method', async () => {
    expectError(await anonymous.get('/api/nothing'), 404, 'NOT_FOUND');
    expectError(await anonymous.delete(LOGIN), 404, 'NOT_FOUND');
  });

  test.each([
    ['malformed JSON', '{"email": '],
    ['a list', '[]'],
    ['null', 'null'],
    ['deep nesting', `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`],
  ])('for a body that is %s', async (_, body) => {
    const response = await anonymous.post(LOGIN, body).type('json');
    expectError(response, 400, 'VALIDATION_ERROR');
    expect(response.body.errors[0].field).toBe('body');
  });

  test('for a body over the limit', async () => {
    expectError(
      await anonymous.post(LOGIN, { email: 'x'.repeat(2 ** 20) }),
      413,
      'PAYLOAD_TOO_LARGE',
    );
  });

  test('for a URL that cannot be decoded', async () => {
    expectError(await product.admin.get('/api/admin/accounts/%E0%A4'), 400, 'VALIDATION_ERROR');
  });

  test('for bytes that are not HTTP', async () => {
    const { port } = new URL(product.urls[0]);
    const reply = await text(
      connect(port, '127.0.0.1').end('GET / HTTP/1.1\r\nx-api-key: a\0b\r\n\r\n'),
    );
    expect(reply).toMatch(/^HTTP\/1.1 400[^]*x-request-id[^]*"code":"VALIDATION_ERROR"/);
  });

  test('for registration that is switched off', async () => {
    const body = { email: 'a@example.com', password: PASSWORD };
    expectError(await anonymous.post('/api/auth/register', body), 403, 'FORBIDDEN');
  });
});

describe('credentials', () => {
  test.each([
    { authorization: 'Bearer nonsense' },
    { authorization: 'Bearer' },
    { authorization: `Bearer ${ADMIN_KEY}` },
    { 'x-api-key': `svc_${'A'.repeat(46)}` },
    { 'x-api-key': '' },
  ])('that are bad never count as none: %j', async (headers) => {
    expectError(
      await product.client(headers).get('/api/ai-security/threat-feed'),
      401,
      'AUTH_REQUIRED',
    );
  });

  test('are always needed in the intel group', async () => {
    expectError(await anonymous.get('/api/v1/intel/top-threats'), 401, 'AUTH_REQUIRED');
  });

  test("on admin routes are 401 when absent, and 403 when an account's", async () => {
    const key = await product.key(await product.account('ENTERPRISE'));
    expectError(await anonymous.get('/api/admin/accounts'), 401, 'AUTH_REQUIRED');
    expectError(await key.get('/api/admin/accounts'), 403, 'FORBIDDEN');
  });

  test('a forwarded address is ignored unless a proxy is trusted', async () => {
    const responses = await inParallel(4, (index) =>
      product.client({ 'x-forwarded-for': `192.0.2.${index}` }).get('/api/ai-security/threat-feed'),
    );
    expect(countStatuses(responses)).toEqual({ 200: 2, 429: 2 });
  });
});

describe('input', () => {
  test('is read as JSON however it was saved or labelled', async () => {
    const json = JSON.stringify({ email: (await product.account()).email, password: PASSWORD });
    const bodies = [
      Buffer.from(json),
      Buffer.from(`\ufeff${json}`),
      Buffer.from(`\ufeff${json}`, 'utf16le'),
    ];
    for (const body of bodies) {
      const request = anonymous
        .post(LOGIN)
        .type('form')
        .serialize((bytes) => bytes);
      expect((await request.send(body)).status).toBe(200);
    }
  });

  test.each(['a\0b', '\ud800', '\u202e\uffff\u{10ffff}', 'İ'.repeat(90), '__proto__', "'\\"])(
    'with %j in any field never gives a 500',
    async (odd) => {
      const account = await product.account('ENTERPRISE');
      const inUrl = encodeURIComponent(odd.toWellFormed());
      const responses = await Promise.all([
        product.login(odd, odd),
        product.login(account.email, odd),
        account.post('/api/developer/keys', { label: odd }),
        account.post('/api/developer/keys', {
          label: 'x',
          scopes: [odd],
          expires_at: odd,
          [odd]: odd,
        }),
        account.delete(`/api/developer/keys/${inUrl}`),
        account.get(`/api/account/audit?action=${inUrl}`),
        account.get(`/api/v1/intel/threats/${inUrl}`),
        ...['q', 'q=x&cursor', 'q=x&type'].map((name) =>
          account.get(`/api/v1/intel/search?${name}=${inUrl}`),
        ),
        ...['vendor', 'product', 'cursor'].map((name) =>
          account.get(`/api/v1/intel/live?${name}=${inUrl}`),
        ),
        product.admin.get(`/api/admin/accounts?email=${inUrl}`),
        product.admin.post('/api/admin/accounts', {
          email: `${odd}@example.com`,
          password: odd.repeat(2) + PASSWORD,
        }),
        product.admin.patch(`/api/admin/accounts/${inUrl}`, { tier: 'PRO' }),
        product.admin.post('/api/admin/import/batches', { batch: { kind: odd } }),
      ]);
      expect(responses.filter(({ status }) => status >= 500).map(({ req }) => req.path)).toEqual(
        [],
      );
    },
  );
});

describe('browsers', () => {
  test('get security headers, on errors too', async () => {
    for (const path of ['/', '/api/nothing', '/api/v1/auth/me']) {
      const { headers } = await anonymous.get(path);
      expect(headers['x-content-type-options']).toBe('nosniff');
      expect(headers['content-security-policy']).toContain("script-src 'self'");
    }
  });

  test('may call from the listed origins only', async () => {
    const preflight = (origin) =>
      product
        .client({ origin, 'access-control-request-method': 'DELETE' })
        .request('options', '/api/developer/keys/1');
    expect((await preflight(ORIGIN)).headers['access-control-allow-origin']).toBe(ORIGIN);
    expect((await preflight('https://other.example')).headers).not.toHaveProperty(
      'access-control-allow-origin',
    );
  });

  test('get the console at the address of any view, but never in place of an API error', async () => {
    const browser = product.client({ accept: 'text/html,*/*;q=0.8' });
    const home = await anonymous.get('/').expect(200);
    for (const path of ['/threats/CVE-2021-44228/playbook', '/assets?q=a', '/api-keys']) {
      const { text, headers } = await browser.get(path).expect(200);
      expect(text).toBe(home.text);
      expect(headers['cache-control']).toBe('no-cache');
      expect(headers['content-security-policy']).toMatch(/^default-src 'none'/);
      expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|https?:|data:/);
    }
    const refused = await Promise.all([
      ...['/api', '/api/nothing', '/taxii2/nothing', '/health/x'].map((path) => browser.get(path)),
      ...['gone.js', '..%2Findex.html', 'a/b.js'].map((file) => browser.get(`/static/${file}`)),
      browser.post('/threats'),
      anonymous.get('/threats'),
    ]);
    for (const { status, body } of refused) expect([status, body.code]).toEqual([404, 'NOT_FOUND']);
  });

  test("get the console's script compressed, and may keep it", async () => {
    const [script] = /\/static\/[\w-]+\.js/.exec((await anonymous.get('/')).text);
    const { headers } = await anonymous.get(script).set('accept-encoding', 'gzip').expect(200);
    expect(headers['content-type']).toContain('javascript');
    expect(headers['content-encoding']).toBe('gzip');
    expect(headers['cache-control']).toContain('immutable');
    const plain = await anonymous.get(script).set('accept-encoding', 'identity').expect(200);
    expect(plain.headers).not.toHaveProperty('content-encoding');
  });

  test('can browse the API', async () => {
    expect((await anonymous.get('/docs')).text).toContain('swagger-ui');
    expect((await anonymous.get('/docs/swagger-ui-bundle.js')).status).toBe(200);
    const { body } = await anonymous.get('/openapi.json');
    expect(body.info.version).toBe('4.0');
    expect(body.paths['/api/v1/intel/live'].get.parameters.map(({ name }) => name)).toContain(
      'threat_level',
    );
  });
});

test('the process is live and ready', async () => {
  expect((await anonymous.get('/health/live')).status).toBe(200);
  expect((await anonymous.get('/health/ready')).body.status).toBe('ok');
});

test("a caller's request id is kept only if it is plain", async () => {
  const idFor = async (id) =>
    (await product.client({ 'x-request-id': id }).get('/')).headers['x-request-id'];
  expect(await idFor('trace-1234')).toBe('trace-1234');
  expect(await idFor('"forged": true')).toMatch(/^[\da-f-]{36}$/);
});

// Posture is not among this file's services, and only `serve` has them all.
test.runIf(SEPARATE_PROCESSES)(
  'an export that needs an absent service is refused whole',
  async () => {
    const { id } = await product.account('PRO');
    const { status, body } = await product.admin.get(`/api/admin/accounts/${id}/export`);
    expect([status, body.code]).toEqual([503, 'UNAVAILABLE']);
  },
);
