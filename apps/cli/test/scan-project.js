import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '#testing/product/command.js';
import { newFolder } from '#testing/scratch/scratch.js';

export const GRAVE = 'eval(request.args["x"])\n';
export const MILD = 'hashlib.md5(data)\n';
export const CLEAN = 'total = 1\n';
export const BINARY = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0, 0, 0xff, 0xd8, 0, 1, 0]);

const ENV = { BARTIZAN_OFFLINE: '1', PATH: process.env.PATH };
const AUTHOR = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];

/** A folder with these files, and the means to change and scan it. */
export function project(files, cwd = newFolder()) {
  const write = (name, content) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const scan = (line, { input, env, from = '.' } = {}) =>
    spawnSync(process.execPath, [join(ROOT, 'bin/bartizan.js'), 'scan', ...line.split(' ')], {
      cwd: join(cwd, from),
      input,
      env: { ...ENV, ...env },
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    });
  const report = (line, options) => {
    const { stdout, status } = scan(`${line} --format json`, options);
    return { ...JSON.parse(stdout), status };
  };
  /** The files of the findings that are not in a baseline. */
  const found = (line, options) =>
    report(line, options).findings.flatMap(({ path, in_baseline }) => (in_baseline ? [] : path));
  const git = (line) =>
    execFileSync('git', [...AUTHOR, ...line.split(' ')], { cwd, env: ENV, stdio: 'pipe' });
  const commit = () => ['add -A', 'commit -m change'].forEach(git);
  return { cwd, write, scan, report, found, git, commit };
}

/** The files are committed on the branch `main`. */
export function repository(files, cwd) {
  const made = project(files, cwd);
  made.git('init -b main');
  made.commit();
  return made;
}
