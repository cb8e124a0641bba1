import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GRAVE, MILD, project } from './scan-project.js';

test('a folder is scanned as .gitignore and --exclude say', () => {
  const { scan } = project({
    '.gitignore': 'built/\r\n*.gen.py\r\n',
    'app/.gitignore': '!kept.gen.py',
    'app/kept.gen.py': GRAVE,
    'app/other.gen.py': GRAVE,
    'built/a.py': GRAVE,
    'node_modules/a.py': GRAVE,
    'old/a.py': GRAVE,
    'notes.txt': GRAVE,
    'wide.py': Buffer.from(`\uFEFF${MILD}`, 'utf16le'),
  });
  const { stdout, status } = scan('. --format json --exclude old');
  expect(JSON.parse(stdout).findings.map(({ path }) => path)).toEqual([
    'app/kept.gen.py',
    'wide.py',
  ]);
  expect(status).toBe(1);
});

test.each([
  ['mild.py', 0],
  ['mild.py --fail-on medium', 1],
  ['grave.py --fail-on none', 0],
  ['absent.py', 2],
  ['huge.py', 2],
  ['mild.py --format xml', 2],
  ['mild.py --baseline mild.py', 2],
])('scan %s exits with %i', (line, code) => {
  const { scan } = project({
    'mild.py': MILD,
    'grave.py': GRAVE,
    'huge.py': '#'.repeat(2 ** 20 + 1),
  });
  expect(scan(line).status).toBe(code);
});

test('standard input is shown in a frame, and cannot drive the terminal', () => {
  const { scan } = project({});
  const input = `${GRAVE.trim()} # \u001B[2J`;
  const { stdout } = scan('- --language python', { input });
  expect(stdout).toContain('1 │ eval(request.args["x"])');
  expect(stdout).not.toContain('\u001B');
  expect(scan('- --language py', { input, env: { FORCE_COLOR: '1' } }).stdout).toContain(
    '\u001B[35mCRITICAL',
  );
});

test('SARIF has what GitHub reads', () => {
  const [run] = JSON.parse(project({ 'my app.py': GRAVE }).scan('. --format sarif').stdout).runs;
  expect(run.tool.driver.rules).toMatchObject([
    { id: 'code-injection', properties: { 'security-severity': '9.5' } },
  ]);
  expect(run.results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'my%20app.py' },
    region: { startLine: 1, startColumn: 1, endLine: 1, endColumn: 24 },
  });
  expect(run.results[0].partialFingerprints).not.toHaveProperty('primaryLocationLineHash');
});

test('--sarif-file writes SARIF beside the text', () => {
  const { cwd, scan } = project({ 'a.py': GRAVE });
  expect(scan('a.py --sarif-file out.sarif').stdout).toContain('1 finding in 1 file');
  expect(JSON.parse(readFileSync(join(cwd, 'out.sarif'))).runs[0].results).toHaveLength(1);
});

test('a named file whose name does not tell is read by --language, or by its text', () => {
  const { found } = project({
    'job.txt': GRAVE,
    'b.js': 'eval(req.query.x);',
    job: `import os\ndef run():\n    ${GRAVE}`,
  });
  expect(found('job.txt b.js --language py')).toEqual(['job.txt', 'b.js']);
  expect(found('job')).toEqual(['job']);
});

test('it loads neither Nest nor the database', () => {
  const { stderr } = project({ 'a.py': GRAVE }).scan('a.py', { env: { NODE_DEBUG: 'esm,module' } });
  expect(stderr).toContain('commander');
  expect(stderr).not.toMatch(/node_modules\/(@nestjs|typeorm|pg|@electric-sql)\//);
});
