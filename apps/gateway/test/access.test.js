import { afterAll, beforeAll, expect, test } from 'vitest';
import { createGateway } from '#gateway';
import { Log, Platform, Settings } from '#platform';

let gateway;
let declared;

beforeAll(async () => {
  const settings = new Settings({
    BARTIZAN_SECRET: 'x'.repeat(32),
    BARTIZAN_CORS_ORIGINS: '*',
    BARTIZAN_LOG_LEVEL: 'silent',
  });
  const platform = await Platform.open({ settings, log: Log.open(settings) });
  gateway = await createGateway(platform, { localServices: ['auth'] });
  gateway.server.get('/forgotten', () => 'a secret');
  await gateway.server.ready();
  declared = gateway.routes.filter(({ url }) => url !== '/forgotten');
});

afterAll(() => gateway.close());

test('every route declares its access', () => {
  expect(declared.length).toBeGreaterThan(25);
  const undeclared = gateway.routes.filter(({ access }) => !access);
  expect(new Set(undeclared.map(({ url }) => url))).toEqual(new Set(['/forgotten']));
});

test('every write declares its audit entry, or why it has none', () => {
  const writes = declared.filter(({ method }) => !/GET|HEAD|OPTIONS/.test(method));
  expect(writes.length).toBeGreaterThan(60);
  expect(writes.filter(({ audit }) => !audit?.action && !audit?.reason)).toEqual([]);
});

test('a route that declares none is refused', async () => {
  const response = await gateway.server.inject('/forgotten');
  expect([response.statusCode, response.json().code]).toEqual([403, 'FORBIDDEN']);
});

test('every route that is not for anonymous callers refuses them', async () => {
  const closed = declared.filter(
    ({ access }) => access.kind !== 'open' && !access.also?.includes('anonymous'),
  );
  for (const { method, url } of closed) {
    const { statusCode } = await gateway.server.inject({ method, url: url.replaceAll(':', '') });
    expect([method, url, statusCode]).toEqual([method, url, 401]);
  }
});

test('only signing in is open under /api', () => {
  const open = declared.filter(
    ({ access, url }) => access.kind === 'open' && url.startsWith('/api'),
  );
  expect([...new Set(open.map(({ url }) => url))].sort()).toEqual([
    '/api/auth/accept-invitation',
    '/api/auth/login',
    '/api/auth/preview-invitation',
    '/api/auth/register',
    '/api/auth/sso',
    '/api/auth/sso/callback',
    '/api/auth/sso/session',
    '/api/auth/sso/start',
  ]);
});

test('a service that is away gives a 503 with Retry-After, and the process is not ready', async () => {
  const payload = { email: 'a@example.com', password: 'x' };
  const response = await gateway.server.inject({ method: 'POST', url: '/api/auth/login', payload });
  expect([response.statusCode, response.headers['retry-after']]).toEqual([503, '1']);
  expect((await gateway.server.inject('/health/ready')).json().message).toContain('auth');
});
