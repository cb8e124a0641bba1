import assert from 'node:assert/strict';

export const ADMIN_KEY = 'admin-key-for-the-deploy-check';
export const SECRET = 'a-secret-that-only-the-deploy-check-uses';

/** Makes an account at `url`, and with it asks something of each of the six services. */
export async function useEveryService(url) {
  async function call(path, headers, body) {
    const options = body ? { method: 'POST', body: JSON.stringify(body) } : {};
    const reply = await fetch(url + path, { headers, ...options });
    const text = await reply.text();
    assert(reply.ok, `${path}: ${reply.status} ${text}`);
    return JSON.parse(text);
  }

  const user = { email: 'check@example.com', password: 'only for the check', tier: 'ENTERPRISE' };
  await call('/api/admin/accounts', { 'x-api-key': ADMIN_KEY }, user);
  const session = { authorization: `Bearer ${(await call('/api/auth/login', {}, user)).token}` };
  await call('/api/v1/intel/live', session);
  await call('/api/ai-security/assets', session);
  await call('/api/ai-security/redteam', session);
  await call('/api/orchestrator/god-mode/status', session);
  const code = { code: 'import os\nos.system(input())\n', language: 'python' };
  assert.match(JSON.stringify(await call('/api/vibe-code/scan', session, code)), /CWE-78|"cwe":78/);
}

/** The console is a page and its scripts, which an install can lack while the API works. */
export async function useConsole(url) {
  const page = await (await fetch(url, { headers: { accept: 'text/html' } })).text();
  const files = [...page.matchAll(/(?:src|href)="([^"]+\.(js|css))"/g)];
  assert(
    files.some(([, , kind]) => kind === 'js'),
    `The console has no script:\n${page}`,
  );
  for (const [, path, kind] of files) {
    const reply = await fetch(new URL(path, url));
    assert(reply.ok, `${path}: ${reply.status}`);
    assert.match(reply.headers.get('content-type'), kind === 'js' ? /javascript/ : /css/);
  }
}
