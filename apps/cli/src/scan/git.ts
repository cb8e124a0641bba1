import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { UserError } from '../checking/exit.js';

interface Answer {
  isDone: boolean;
  output: string;
  /** Git also warns when it succeeds, as of a folder that it cannot open. */
  complaint: string;
}

// A hook inherits these, and they would make a submodule answer for the outer repository.
const env = {
  ...process.env,
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};

function git(folder: string, ...args: string[]): Answer {
  // A repository's own settings could name a program as its file system monitor.
  const { status, stdout, stderr, error } = spawnSync('git', ['-c', 'core.fsmonitor=', ...args], {
    cwd: folder,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) return { isDone: false, output: '', complaint: `git cannot be run: ${error.message}` };
  return { isDone: status === 0, output: stdout, complaint: stderr.split('\n')[0] ?? '' };
}

const pathsIn = (folder: string, { output }: Answer): string[] =>
  output.split('\0').flatMap((name) => (name ? resolve(folder, name) : []));

export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/** What is tracked, and what `git add` would take. A repository inside is listed as one folder. */
export function committable(folder: string): { paths: string[]; complaint: string } {
  const answer = git(folder, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  return { paths: [...new Set(pathsIn(folder, answer))].sort(), complaint: answer.complaint };
}

function mergeBase(folder: string, ref: string): string {
  if (!repositoryOf(folder))
    throw new UserError(`--since needs a git repository, and ${folder} is in none.`);
  const { isDone, output, complaint } = git(folder, 'merge-base', '--', ref, 'HEAD');
  if (isDone) return output.trim();
  throw new UserError(
    `Cannot find where HEAD branched from ${ref} (${complaint || 'they share no commit'}). ` +
      'In a shallow clone, fetch the history of both first.',
  );
}

/** Committed, staged, unstaged and untracked changes since the merge base with `ref`. */
export function changedSince(folder: string, ref: string): string[] {
  const diff = ['diff', '-z', '--name-only', '--no-renames', '--relative', mergeBase(folder, ref)];
  const untracked = ['ls-files', '-z', '--others', '--exclude-standard'];
  return [diff, untracked].flatMap((args) => {
    const answer = git(folder, ...args, '--');
    if (!answer.isDone) throw new UserError(`Cannot list the changes: ${answer.complaint}`);
    return pathsIn(folder, answer);
  });
}

export const isShallow = (folder: string): boolean =>
  git(folder, 'rev-parse', '--is-shallow-repository').output.trim() === 'true';

const PATCH_LOG = [
  // A partial clone would fetch what it lacks, and a scan dials nothing.
  '-c protocol.allow=never -c core.fsmonitor= -c core.quotePath=false -c log.follow=false',
  'log --reverse --full-history --root --cc --unified=3 --relative --find-renames',
  // A repository's own settings could name a program to run, or call a text file binary.
  '--no-ext-diff --no-textconv --no-show-signature --no-color --no-notes --text --dst-prefix=b/',
].flatMap((words) => words.split(' '));

const MEDIA = 'png jpg jpeg gif webp ico mp3 mp4 webm pdf woff woff2 ttf otf eot zip gz jar'.split(
  ' ',
);

/** The patches of every branch and tag, or of the commits since the merge base with `since`. */
export async function* logOfPatches(
  folder: string,
  names: string[],
  since?: string,
): AsyncGenerator<string> {
  const commits = since === undefined ? '--all' : `${mergeBase(folder, since)}..HEAD`;
  const paths = [...names.map((name) => `:(literal)${name}`), ...MEDIA.map((end) => `:!*.${end}`)];
  const child = spawn('git', [...PATCH_LOG, '--format=commit %H', commits, '--', ...paths], {
    cwd: folder,
    env: { ...env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ending = Promise.all([once(child, 'close'), text(child.stderr)]).then(
    ([[status], complaints]) => (status === 0 ? undefined : complaints.trim().split('\n').at(-1)),
    ({ message }: Error) => `git cannot be run: ${message}`,
  );
  yield* child.stdout.setEncoding('utf8');
  const complaint = await ending;
  if (complaint !== undefined) throw new UserError(`Cannot read the history: ${complaint}`);
}
