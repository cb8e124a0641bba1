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

describe('several files', () => {
  const send = (client, files) =>
    client.post(SCAN, { files: Object.entries(files).map(([path, code]) => ({ path, code })) });

  test('give one grade, and findings with their paths, worst first', async () => {
    const files = {
      'web/a.js': 'crypto.createHash("md5");',
      '.\\app\\run.py': FIVE_FAULTS,
      'app/__init__.py': '',
    };
    const { body } = await send(await product.account('PRO'), files).expect(200);
    expect(body).toMatchObject({
      risk_grade: 'F',
      language: 'py',
      analysis: { status: 'complete' },
    });
    expect(body.findings[0]).toMatchObject({ path: 'app/run.py', line: 6 });
    expect(body.findings).toContainEqual(expect.objectContaining({ path: 'web/a.js' }));
    const gated = (await send(product.anonymous, files).expect(200)).body;
    expect(gated).toMatchObject({ findings: body.findings.slice(0, 3), locked_count: 3 });
  });

  test('are one project, whose traces cross files', async () => {
    const { body } = await send(product.anonymous, {
      'src/app.js':
        "const { find } = require('./db');\napp.get('/', (req, res) => find(req.query.a));",
      'src/db.js': "exports.find = (a) => pool.query('SELECT b FROM c WHERE a = ' + a);",
    }).expect(200);
    expect(body.findings).toMatchObject([{ path: 'src/db.js', severity: 'CRITICAL' }]);
    expect(body.findings[0].trace[0]).toMatchObject({
      kind: 'source',
      path: 'src/app.js',
      line: 2,
    });
  });

  test('in all nine languages fit a small scan', async () => {
    const endings = ['js', 'ts', 'tsx', 'py', 'go', 'java', 'php', 'rb', 'cs', 'rs'];
    const files = Object.fromEntries(
      endings.map((end) => [`a.${end}`, end === 'go' ? 'package a' : '\n']),
    );
    expect((await send(product.anonymous, files).expect(200)).body.risk_grade).toBe('A');
  });

  test.each([
    [{ 'a.py': 'a = 1', 'B.kt': 'val b = 1' }, 'partial', '1 Kotlin'],
    [{ 'a.py': 'a = 1', 'b.py': 'def f(:\n  ) ]] =' }, 'partial', 'b.py: The code could not'],
    [{ 'a.png': 'PNG\0\0' }, 'failed', 'binary'],
  ])('that were not all analysed get no A: %j', async (files, status, note) => {
    const { body } = await send(product.anonymous, files).expect(200);
    expect(body).toMatchObject({ risk_grade: 'C', provisional: true, analysis: { status } });
    expect(body.analysis.notes.join()).toContain(note);
  });

  test('share the limit of 1 MB', async () => {
    const half = '#'.repeat(512 * 1024);
    await send(product.anonymous, { 'a.py': half, 'b.py': half }).expect(200);
    const over = await send(product.anonymous, { 'a.py': half, 'b.py': half, 'c.py': '#' });
    expect(over.body.code).toBe('PAYLOAD_TOO_LARGE');
  });

  const file = { path: 'a.py', code: 'a = 1' };
  test.each([
    [{ files: [] }, 'files must have 1 to 500 items'],
    [{ files: Array(501).fill(file) }, 'files must have 1 to 500 items'],
    [{ files: [file, { ...file, path: './a.py' }] }, 'item 2 has the path of an earlier one'],
    [{ files: [{ code: 'a' }] }, 'files.0.path is required'],
    [{ files: [null] }, 'item 1 must be an object'],
    [{ files: [file], code: 'a' }, 'cannot be sent together with code'],
  ])('are refused when malformed (%#)', async (body, message) => {
    expect((await product.anonymous.post(SCAN, body).expect(400)).body.message).toContain(message);
  });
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
