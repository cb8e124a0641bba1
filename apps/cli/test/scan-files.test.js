import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BINARY, CLEAN, GRAVE, project, repository } from './scan-project.js';

const TOKEN = ['ghp', 'k3Jd8Qz1Lm9Xw4Rt7Yb2Nc6Vh5Gf0Ps8Ae1U'].join('_');

test('in a repository, the files are those that git would commit', () => {
  const { cwd, write, found } = repository({
    'built/tracked.py': GRAVE,
    'deleted.py': GRAVE,
    'was/a.py': GRAVE,
  });
  write('.gitignore', 'built/\n');
  write('.git/info/exclude', 'mine.py\n');
  for (const name of ['built/ignored.py', 'mine.py', 'new ü.py']) write(name, GRAVE);
  write('.env', `GITHUB_TOKEN=${TOKEN}\n`);
  for (const name of ['deleted.py', 'was']) rmSync(join(cwd, name), { recursive: true });
  write('was', 'A folder, once');
  repository({ 'a.py': GRAVE }, join(cwd, 'inner'));
  expect(found('.').sort()).toEqual(['.env', 'built/tracked.py', 'inner/a.py', 'new ü.py']);
});

test('an ignored folder is scanned when it is named', () => {
  const { found } = repository({ '.gitignore': 'out/', 'out/a.py': GRAVE });
  expect(found('out')).toEqual(['out/a.py']);
});

test('without git, a repository is scanned and the doubt is said', () => {
  const { report } = repository({ 'a.py': CLEAN });
  expect(report('.', { env: { PATH: '/absent' } })).toMatchObject({
    files: 1,
    provisional: true,
    notes: [expect.stringContaining('git cannot be run')],
  });
});

test.each([project, repository])(
  'what was not analysed is counted in every format (%#)',
  (make) => {
    const outside = project({ 'a.py': GRAVE }).cwd;
    const { cwd, scan, report } = make({
      'app.py': CLEAN,
      'Main.kt': 'fun main() {}',
      'notes.md': 'Notes',
      'logo.png': BINARY,
      'film.mp4': Buffer.concat(Array(80_000).fill(BINARY)),
      'data.csv': 'a,b\n'.repeat(300_000),
      'node_modules/a/a.js': GRAVE,
      'node_modules/b/b.js': GRAVE,
    });
    symlinkSync(outside, join(cwd, 'shared'));
    symlinkSync('.', join(cwd, 'loop'));

    expect(report('.')).toMatchObject({
      status: 0,
      provisional: true,
      findings: [],
      files: 3,
      coverage: {
        code: 1,
        text: 1,
        binary: 2,
        oversized: 1,
        link: 2,
        dependencies: 1,
        other_languages: { Kotlin: 1 },
      },
      not_analysed: [
        { path: 'data.csv', status: 'skipped' },
        { path: 'shared', status: 'skipped' },
      ],
    });
    const notRead = 'Not read: 2 binary files, 1 file over 1 MiB, 2 links, 1 dependency folder.';
    const { stdout } = scan('.');
    expect(stdout).toContain(notRead);
    expect(stdout).toContain('(1 Kotlin), 1 text file.');
    expect(stdout).toContain('shared: It is a link out of the folder');
    const [run] = JSON.parse(scan('. --format sarif').stdout).runs;
    expect(run.properties.coverage.binary).toBe(2);
    expect(run.invocations[0].toolExecutionNotifications).toContainEqual({
      level: 'note',
      message: { text: notRead },
    });
  },
);

test('a submodule that is not checked out is named', () => {
  const { cwd, git, report } = repository({ 'a.py': CLEAN });
  git(`update-index --add --cacheinfo 160000,${'1'.repeat(40)},lib`);
  mkdirSync(join(cwd, 'lib'));
  expect(report('.')).toMatchObject({ provisional: true, not_analysed: [{ path: 'lib' }] });
});

test.each([
  ['no files', {}, '.', 2],
  ['only an image', { 'a.png': BINARY }, '.', 2],
  ['only a language that is not read', { 'a.kt': 'val a = 1', 'README.md': 'A' }, '.', 2],
  ['only what is excluded', { 'a.py': GRAVE }, '. --exclude *.py', 2],
  ['only text, which was searched', { '.env': 'PORT=80' }, '.', 0],
  ['a named image', { 'a.png': BINARY }, 'a.png', 0],
])('a scan of %s exits as it should', (_, files, line, status) => {
  const { error, ...result } = project(files).report(line);
  expect(result.status).toBe(status);
  expect(error ?? '').toMatch(status === 2 ? /^Nothing was analysed/ : /^$/);
});

test('a file that was parsed in part is named with its line, and keeps the grade from A', () => {
  const { status, stdout } = project({ 'a.py': 'a = 1\nb = ) 2\n' }).scan('.');
  expect(stdout).toContain('Partly analysed a.py: The code could not be fully parsed, at line 2.');
  expect([status, stdout]).toEqual([0, expect.stringContaining('Grade C (provisional)')]);
});

test('routes whose guards were not followed, and notebooks in R, are counted', () => {
  const { coverage } = project({
    'Security.java':
      'class Security { SecurityFilterChain chain() { return SecurityFilterChain.of(); } }',
    'Beds.java': 'class Beds { @DeleteMapping("/beds") void clear() {} }',
    'a.ipynb': JSON.stringify({ cells: [], metadata: { kernelspec: { language: 'R' } } }),
  }).report('.');
  expect(coverage).toMatchObject({ unchecked_routes: 1, other_languages: { R: 1 }, failed: 0 });
});

describe('a change', () => {
  test('--since takes committed, staged, unstaged and untracked files, from the merge base', () => {
    const { git, write, commit, found } = repository({ 'old.py': GRAVE, 'src/unstaged.py': CLEAN });
    git('branch work');
    write('old.py', `${GRAVE}${CLEAN}`);
    commit();
    git('checkout work');
    write('committed.py', GRAVE);
    commit();
    write('staged.py', GRAVE);
    git('add staged.py');
    write('src/unstaged.py', GRAVE);
    write('src/untracked.py', GRAVE);
    expect(found('. --since main').sort()).toEqual([
      'committed.py',
      'src/unstaged.py',
      'src/untracked.py',
      'staged.py',
    ]);
    expect(found('. --since main', { from: 'src' })).toEqual(['unstaged.py', 'untracked.py']);
  });

  test('that touches no code passes', () => {
    const { git, write, report } = repository({ 'old.py': GRAVE, 'gone.py': GRAVE });
    expect(report('. --since main')).toMatchObject({ status: 0, files: 0, provisional: false });
    write('logo.png', BINARY);
    git('rm gone.py');
    expect(report('. --since main')).toMatchObject({ status: 0, coverage: { binary: 1 } });
  });

  test('that deletes a check fails for the code that used it', () => {
    const { git, found } = repository({
      'app.py': 'from checks import plain\nos.system("ping " + plain(request.args["host"]))\n',
      'checks.py': 'def plain(host):\n  return int(host)\n',
    });
    git('rm checks.py');
    expect(found('. --since main')).toEqual(['app.py']);
  });

  test('--project reports on the files given', () => {
    const { found, scan } = repository({ 'a.py': GRAVE, 'b.py': GRAVE, 'c.kt': 'val a = 1' });
    expect(found('--project . b.py')).toEqual(['b.py']);
    expect(scan('--project . c.kt').status).toBe(0);
  });

  test.each([
    [repository, 'absent', 'Cannot find where HEAD branched from absent'],
    [repository, '--all', 'Cannot find where HEAD branched from --all'],
    [project, 'main', '--since needs a git repository'],
  ])('that git cannot list is an error (%#)', (make, ref, message) => {
    expect(make({ 'a.py': CLEAN }).scan(`. --since=${ref}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
