import { describe, expect, test } from 'vitest';
import { useProduct } from '#testing/product/product.js';

const SCAN = '/api/vibe-code/scan';

const product = useProduct({
  services: ['scanners'],
  env: { BARTIZAN_UPGRADE_PRICE: '9 EUR', BARTIZAN_UPGRADE_URL: 'https://example.com/buy' },
});

const FIVE_FAULTS = `import hashlib, os
@app.route("/run")
def run():
    host = request.args["host"]
    hashlib.md5(b"x")
    os.system("ping " + host)
    db_password = "Tr0ub4dor&3"
    cursor.execute(f"SELECT * FROM hosts WHERE name = '{host}'")
    return redirect(request.args["next"])
`;

const scan = (client, code, more) => client.post(SCAN, { code, language: 'py', ...more });

test('a paying caller gets every finding, worst first, with its trace', async () => {
  const { body, text } = await scan(await product.account('STARTER'), FIVE_FAULTS).expect(200);
  expect(body).toMatchObject({ ok: true, risk_grade: 'F', tier: 'starter', gated: false });
  expect(body.findings.map(({ rule_id, line }) => `${rule_id} ${line}`)).toEqual([
    'command-injection 6',
    'sql-injection 8',
    'hardcoded-password 7',
    'weak-hash 5',
    'open-redirect 9',
  ]);
  expect(body.findings[0]).toMatchObject({
    cwe: 'CWE-78',
    remediation: expect.stringContaining('subprocess.run'),
    trace: [
      { line: 4, kind: 'source' },
      { line: 6, kind: 'sink' },
    ],
  });
  expect(body).not.toHaveProperty('locked_count');
  expect(text + JSON.stringify(product.logs())).not.toContain('Tr0ub4dor');
});

test('FREE and anonymous callers get three, and the grade of all', async () => {
  const full = (await scan(await product.account('PRO'), FIVE_FAULTS)).body;
  for (const client of [product.anonymous, await product.account('FREE')]) {
    const { body, text } = await scan(client, FIVE_FAULTS).expect(200);
    expect(body).toMatchObject({
      gated: true,
      locked_count: 2,
      risk_score: full.risk_score,
      findings: full.findings.slice(0, 3),
      upgrade: { price: '9 EUR', url: 'https://example.com/buy' },
    });
    expect(text).not.toMatch(/weak-hash|redirect|md5|CWE-601|"tier"|suppressed/);
  }
});

test('clean code gets an A, in a language that is detected', async () => {
  const { body } = await product.anonymous.post(SCAN, { code: 'package main\n\nfunc main() {}\n' });
  expect(body).toMatchObject({
    language: 'go',
    risk_grade: 'A',
    risk_score: 0,
    provisional: false,
  });
});

test('the catalogue covers the six categories', async () => {
  const { body } = await product.anonymous.get('/api/vibe-code/patterns').expect(200);
  expect(body.total_rules).toBe(body.patterns.length);
  expect(body.categories).toEqual(['injection', 'auth', 'secrets', 'crypto', 'ssrf', 'ai_llm']);
  expect([...new Set(body.patterns.map(({ category }) => category))]).toEqual(body.categories);
});

describe('bad input', () => {
  test.each([
    ['letters', 'a'.repeat(1024 * 1024 + 1)],
    ['wide characters', '語'.repeat(400_000)],
  ])('over 1 MB of %s is 413', async (_, code) => {
    expect((await scan(product.anonymous, code).expect(413)).body.code).toBe('PAYLOAD_TOO_LARGE');
  });

  test('an unknown language is 400, with the known ones', async () => {
    const { body } = await scan(product.anonymous, 'x', { language: 'cobol' }).expect(400);
    expect(body.message).toContain('js, ts, py, go, java, php, rb, cs, rs');
    await scan(product.anonymous, 'x = 1', { language: 'Python' }).expect(200);
  });

  test.each([[undefined], [' \n'], [7]])('code of %j is 400', async (code) => {
    expect((await scan(product.anonymous, code).expect(400)).body.errors[0].field).toBe('code');
  });

  test.each([
    ['broken syntax', 'def f(:\n  ) ]] =', 'partial'],
    ['binary data', 'PK\u0003\u0004\0\0', 'failed'],
    [
      '600 levels',
      Array.from({ length: 600 }, (_, n) => `${' '.repeat(n)}if a:`).join('\n'),
      'failed',
    ],
  ])('%s gets no A, and later scans are right', async (_, code, status) => {
    const { body } = await scan(product.anonymous, code).expect(200);
    expect(body).toMatchObject({ risk_grade: 'C', provisional: true, analysis: { status } });
    expect(body.analysis.notes).not.toEqual([]);
    expect((await scan(product.anonymous, FIVE_FAULTS)).body.locked_count).toBe(2);
  });
});

test.each(['cs', 'java'])(
  '%s that would take the parser gigabytes is stopped',
  async (language) => {
    const { body } = await scan(product.anonymous, 'b<'.repeat(15_000), { language }).expect(200);
    expect(body).toMatchObject({ provisional: true, analysis: { status: 'failed' } });
    expect(body.analysis.notes.join()).toContain('more memory than it may use');
    expect((await scan(product.anonymous, FIVE_FAULTS)).body.locked_count).toBe(2);
  },
);

test('slow scans hold up neither small scans nor other routes', async () => {
  const account = await product.account('PRO');
  const small = () => scan(account, FIVE_FAULTS).expect(200);
  await Promise.all([small(), small(), small(), small()]);
  const order = [];
  const large = 'def f(a):\n    return g(a + "x", [a, a])\n'.repeat(8000);
  const slow = [1, 2].map(() =>
    scan(account, large)
      .expect(200)
      .then(() => order.push('slow')),
  );
  await product.anonymous.get('/health/live').expect(200);
  await small();
  order.push('quick');
  await Promise.all(slow);
  expect(order).toEqual(['quick', 'slow', 'slow']);
});
