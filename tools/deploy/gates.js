// Runs the pre-commit hook and the GitHub Action from the last commit, on a repository of its own.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { cleanEnv, newFolder, ROOT, run } from '#testing/servers/process.js';

const GRAVE = 'eval(request.args["x"])\n';
const AUTHOR = ['-c', 'user.name=Check', '-c', 'user.email=check@example.com'];

function attempt(command, args, options) {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', ...options });
  return { status, output: stdout + stderr };
}

/** An old flaw is on main, and no gate on a change may fail for it. */
function newRepository() {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'old.py'), GRAVE);
  for (const line of ['init -b main', 'add .', 'commit -m old'])
    run('git', [...AUTHOR, ...line.split(' ')], { cwd });
  return cwd;
}

function assertHookGates() {
  const cwd = newRepository();
  const options = { cwd, env: cleanEnv({ PRE_COMMIT_HOME: newFolder() }) };
  const rev = run('git', ['rev-parse', 'HEAD'], { cwd: ROOT }).trim();
  const commit = (name, text) => {
    writeFileSync(join(cwd, name), text);
    run('git', ['add', name], options);
    return attempt('git', [...AUTHOR, 'commit', '-m', name], options);
  };
  run('pre-commit', ['install'], options);
  const config = { repos: [{ repo: ROOT, rev, hooks: [{ id: 'bartizan' }] }] };
  const clean = commit('.pre-commit-config.yaml', JSON.stringify(config));
  assert.equal(clean.status, 0, clean.output);
  const flawed = commit('new file.py', GRAVE);
  assert.equal(flawed.status, 1, flawed.output);
  assert.match(flawed.output, /new file\.py:1/);
  assert.doesNotMatch(flawed.output, /old\.py/);
  assert.match(attempt('pre-commit', ['run', '--all-files'], options).output, /old\.py:1/);
}

/** As a runner runs a composite action's step with `shell: bash`. */
function runAction(actionPath, cwd, given) {
  const { inputs, runs } = parse(readFileSync(join(actionPath, 'action.yml'), 'utf8'));
  const [step] = runs.steps;
  const filled = Object.entries(step.env).map(([name, expression]) => {
    const [, input] = /inputs\.([\w-]+)/.exec(expression);
    return [name, given[input] ?? inputs[input].default];
  });
  const temp = newFolder();
  const runner = {
    GITHUB_ACTION_PATH: actionPath,
    RUNNER_TEMP: temp,
    GITHUB_OUTPUT: join(temp, 'out'),
  };
  const env = cleanEnv({ ...Object.fromEntries(filled), ...runner });
  const result = attempt('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
    cwd,
    env,
  });
  const sarif = /^sarif-file=(.+)/.exec(attempt('cat', [runner.GITHUB_OUTPUT]).output)?.[1];
  return { ...result, results: sarif && JSON.parse(readFileSync(sarif, 'utf8')).runs[0].results };
}

function assertActionGates() {
  // A runner gets the files of a commit, with no .git.
  const [actionPath, archive] = [newFolder(), join(newFolder(), 'action.tar')];
  run('git', ['archive', '--output', archive, 'HEAD'], { cwd: ROOT });
  run('tar', ['-xf', archive, '-C', actionPath]);
  const cwd = newRepository();
  const whole = runAction(actionPath, cwd, {});
  assert.deepEqual([whole.status, whole.results?.length], [1, 1], whole.output);
  const change = runAction(actionPath, cwd, { since: 'main' });
  assert.deepEqual([change.status, change.results], [0, []], change.output);
  const broken = runAction(actionPath, cwd, { baseline: 'no such file' });
  assert.deepEqual([broken.status, broken.results], [2, undefined], broken.output);
}

/** actionlint checks inputs and outputs only of an action that is in the same repository. */
function assertWorkflowIsValid() {
  const cwd = newRepository();
  const example = readFileSync(join(ROOT, 'examples/github/scan.yml'), 'utf8');
  mkdirSync(join(cwd, '.github/workflows'), { recursive: true });
  writeFileSync(
    join(cwd, '.github/workflows/scan.yml'),
    example.replace('OWNER/bartizan@COMMIT', './'),
  );
  cpSync(join(ROOT, 'action.yml'), join(cwd, 'action.yml'));
  run('actionlint', [], { cwd });
}

export function check() {
  assertWorkflowIsValid();
  assertHookGates();
  assertActionGates();
  return 'the hook and the Action each built the scan, failed a flaw and passed a clean change';
}
