import { describe, expect, test } from 'vitest';
import { ScanPool } from '#code-analysis';
import { analyse } from '../../../dist/libs/code-analysis/src/engine/analyse.js';
import { isBundlePath } from '../../../dist/libs/code-analysis/src/project/not-own-code.js';
import { mutations, SAMPLES } from './mutations.js';

const python = (code) => analyse({ code, language: 'py' });
const summary = ({ findings }) => findings.map(({ rule_id, line }) => `${rule_id} ${line}`);

test.each([
  ['js', 'async run(name) {\n  exec(`ls ${name}`);\n}'],
  ['js', "app.get('/', (req, res) => {\n  exec('ls ' + req.query.a);"],
  ['py', '    def run(self, name):\n        os.system("ls " + name)'],
  ['go', 'name := r.FormValue("a")\nexec.Command("sh", "-c", name)'],
  ['java', 'public void run(String name) {\n  Runtime.getRuntime().exec("ls " + name);'],
  ['php', "public function run($name) {\n  system('ls ' . $name);\n}"],
  ['rb', 'def run(name)\n  system("ls #{name}")'],
  ['cs', 'public void Run(string name) {\n  Process.Start("cmd", "/c dir " + name);\n}'],
  ['rs', 'let line = format!("ls {name}");\nCommand::new("sh").arg("-c").arg(line);'],
])('a fragment of %s has its finding on the right line', async (language, code) => {
  expect(summary(await analyse({ code, language }))).toEqual(['command-injection 2']);
});

test('a known source is graver than an unknown one', async () => {
  const { findings } = await python('def f(a):\n  eval(a)\n  eval(request.args["a"])');
  expect(findings).toMatchObject([
    { line: 3, severity: 'CRITICAL', confidence: 'high' },
    { line: 2, severity: 'MEDIUM', confidence: 'medium' },
  ]);
});

test('a fingerprint survives a move, and tells two like lines apart', async () => {
  const prints = async (code) => (await python(code)).findings.map((one) => one.fingerprint);
  const before = await prints('eval(input())\neval(input())');
  expect(await prints('\n\nif a:\n    eval(input())\n    eval(input())')).toEqual(before);
  expect(new Set(before).size).toBe(2);
});

test('a secret is masked in every finding on its line', async () => {
  const analysis = await python('password = "Tr0ub4dor&3"; eval(input())');
  expect(analysis.findings).toHaveLength(2);
  expect(JSON.stringify(analysis)).not.toContain('Tr0ub');
});

test.each([
  ['eval(input())  # bartizan-ignore code-injection: a calculator', 'a calculator'],
  ['# bartizan-ignore: a calculator\neval(input())', 'a calculator'],
  ['eval(input())  # bartizan-ignore code-injection:', undefined],
  ['eval(input())  # bartizan-ignore xss: another rule', undefined],
  ['eval(input("bartizan-ignore: no comment"))', undefined],
])('suppression in %j', async (code, reason) => {
  const { findings, suppressed } = await python(code);
  expect([findings.length, suppressed[0]?.reason]).toEqual([reason ? 0 : 1, reason]);
});

test.each([
  ['js', `${'['.repeat(5000)}${']'.repeat(5000)}`],
  ['rb', `a = <<~${'A'.repeat(300)}\n`],
  [undefined, 'Dear diary'],
])('what cannot be analysed as %s says so', async (language, code) => {
  const { status, notes } = await analyse({ code, language });
  expect(status).not.toBe('complete');
  expect(notes).not.toEqual([]);
});

test.each([1, 2])('damaged code gives sound findings, with seed %i', async (seed) => {
  const before = await analyse(SAMPLES[0]);
  for (const input of mutations(seed, 400)) {
    const { findings } = await analyse(input);
    const lines = input.code.split(/\r\n?|\n/).length;
    expect(
      findings.filter(({ line, end_line }) => line < 1 || line > end_line || end_line > lines),
    ).toEqual([]);
    expect(new Set(summary({ findings })).size).toBe(findings.length);
  }
  expect(await analyse(SAMPLES[0])).toEqual(before);
});

describe('the pool', () => {
  test('replaces a thread that fails', async () => {
    const pool = new ScanPool({ threads: 1, timeoutMs: 60_000 });
    const [broken, next] = await Promise.all([pool.scan({ code: null }), pool.scan(SAMPLES[0])]);
    await pool.close();
    expect(broken.status).toBe('failed');
    expect(next).toEqual(await analyse(SAMPLES[0]));
  });

  test('stops a scan that runs out of time', async () => {
    const pool = new ScanPool({ threads: 1, timeoutMs: 1 });
    expect(await pool.scan(SAMPLES[0])).toMatchObject({
      status: 'failed',
      notes: [expect.stringContaining('stopped')],
    });
    await pool.close();
  });
});

test.each([
  ['.yarn/releases/yarn-4.1.0.cjs', true],
  ['shop/static/viewer/worker.mjs', true],
  ['src/generated.js', false],
])('a large %s is a bundle: %s', (path, expected) => {
  expect(isBundlePath(path)).toBe(expected);
});
