import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { skip } from '../report.js';

export const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8', stdio: 'pipe' }).trim();

let scratch;

/** An empty folder, which is removed when the run ends. */
export function scratchFolder() {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), 'bartizan-bench-'));
    process.on('exit', () => rmSync(scratch, { recursive: true }));
  }
  return mkdtempSync(join(scratch, 'f'));
}

/** A copy at another commit, so that the user's checkout stays as it is. */
export function copyAt(checkout, commit) {
  const copy = scratchFolder();
  git(copy, 'clone', '--quiet', '--shared', '--no-checkout', checkout, '.');
  git(copy, 'checkout', '--quiet', '--detach', git(checkout, 'rev-parse', commit));
  return copy;
}

/** Labels name lines, so they hold for one commit only. Says why when the answer is no. */
export function isCheckedOut(folder, { repository, commit }) {
  if (existsSync(folder) && git(folder, 'rev-parse', 'HEAD') === commit) return true;
  skip(`${repository}, which is not checked out at ${commit.slice(0, 9)} in ${folder}.`);
  return false;
}
