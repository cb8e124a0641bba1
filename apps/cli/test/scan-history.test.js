import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BINARY, CLEAN, project, repository } from './scan-project.js';

const TOKEN = ['ghp', 'Rk7v2Qm9Xc4Lp8Zt1Bw6Hn3Js5Fd0Gy7Ua2E'].join('_');
const PASSWORD = ['Reed', '6Hs4', 'Bn1y'].join('-');

const headOf = ({ git }) => git('rev-parse HEAD').toString().trim();

/** A repository whose second commit added a token that the third removed. */
function leaked(path = 'app/settings.py') {
  const repo = repository({ 'main.py': CLEAN, 'logo.bin': BINARY });
  repo.write(path, `${CLEAN.repeat(9)}use("${TOKEN}")\r\n`);
  repo.commit();
  const commit = headOf(repo);
  repo.write(path, CLEAN);
  repo.commit();
  return { ...repo, leak: commit };
}

test('a removed secret is reported once, masked, with the commit that added it', () => {
  const repo = leaked('app/my "é" settings.py');
  repo.write('copy.txt', TOKEN);
  repo.commit();
  rmSync(join(repo.cwd, 'copy.txt'));
  repo.commit();

  expect(repo.report('.')).toMatchObject({ status: 0, findings: [] });
  expect(repo.report('. --history')).toMatchObject({
    status: 1,
    findings: [
      { rule_id: 'provider-token', path: 'app/my "é" settings.py', line: 10, commit: repo.leak },
    ],
  });
  for (const format of ['text', 'json', 'sarif']) {
    const { stdout } = repo.scan(`. --history --format ${format}`);
    expect(stdout).toContain(repo.leak.slice(0, 12));
    expect(stdout).not.toContain(TOKEN.slice(-12));
  }
});

test('a secret that is still there is reported for today alone', () => {
  const { findings } = repository({ 'db.py': `password = "${PASSWORD}"\n` }).report('. --history');
  expect(findings).toHaveLength(1);
  expect(findings[0]).not.toHaveProperty('commit');
});

test('other branches, merges, and files that git is told not to compare are searched', () => {
  const repo = repository({ 'main.py': CLEAN, '.gitattributes': '*.ini -diff\n' });
  repo.git('switch -c side');
  repo.write('side.py', CLEAN);
  repo.commit();
  repo.git('switch -c abandoned main');
  repo.write('db.ini', `password=${PASSWORD}\n`);
  repo.commit();
  repo.git('merge --no-commit side');
  repo.write('main.py', `use("${TOKEN}")\n`);
  repo.commit();
  repo.git('switch main');
  expect(repo.found('. --history')).toEqual(['main.py', 'db.ini']);
});

test('paths, excludes, --since and a baseline narrow it', () => {
  const repo = leaked();
  expect(repo.found('. --history', { from: 'app' })).toEqual(['settings.py']);
  expect(repo.found('main.py --history')).toEqual([]);
  expect(repo.found('. --history --exclude app')).toEqual([]);
  expect(repo.found('. --history --since HEAD~2')).toEqual(['app/settings.py']);
  expect(repo.found('. --history --since HEAD~1')).toEqual([]);
  repo.write('baseline.json', repo.scan('. --history --format json').stdout);
  expect(repo.report('. --history --baseline baseline.json')).toMatchObject({
    status: 0,
    findings: [{ in_baseline: true }],
  });
});

test('a shallow clone is said to be one', () => {
  const clone = project({});
  clone.git(`clone --depth 1 file://${leaked().cwd} .`);
  expect(clone.report('. --history')).toMatchObject({
    findings: [],
    provisional: true,
    notes: [expect.stringContaining('shallow')],
  });
});

test('outside a repository it is an error', () => {
  const { status, stderr } = project({ 'main.py': CLEAN }).scan('. --history');
  expect(status).toBe(2);
  expect(stderr).toContain('--history needs a git repository');
});
