import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { skip } from '../report.js';

export const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8', stdio: 'pipe' }).trim();

/** Labels name lines, so they hold for one commit only. Says why when the answer is no. */
export function isCheckedOut(folder, { repository, commit }) {
  if (existsSync(folder) && git(folder, 'rev-parse', 'HEAD') === commit) return true;
  skip(`${repository}, which is not checked out at ${commit.slice(0, 9)} in ${folder}.`);
  return false;
}
