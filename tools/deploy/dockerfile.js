// Replays the Dockerfile with no Docker engine: each stage is an empty folder, and this machine's
// Node stands in for the base image. So a RUN step may use only relative paths.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { cleanEnv, newFolder, ROOT, run } from '#testing/servers/process.js';

function linesOf(file) {
  const lines = readFileSync(join(ROOT, file), 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('#'));
}

export function readDockerfile() {
  return linesOf('docker/Dockerfile').map((line) => {
    const [keyword, ...words] = line.split(' ');
    return { keyword, words, text: words.join(' ') };
  });
}

function copy(stage, { words }, stages) {
  const from = /^--from=(.*)/.exec(words[0])?.[1];
  const root = from ? stages.find(({ name }) => name === from).root : ROOT;
  const isIgnored = picomatch(linesOf('.dockerignore'), { dot: true });
  const filter = (path) => Boolean(from) || !isIgnored(relative(ROOT, path) || '.');
  for (const source of words.slice(from ? 1 : 0, -1).map((path) => join(root, path))) {
    const isIntoFolder = words.at(-1).endsWith('/') && statSync(source).isFile();
    const target = join(stage.folder, words.at(-1), isIntoFolder ? basename(source) : '');
    cpSync(source, target, { recursive: true, verbatimSymlinks: true, filter });
  }
}

const STEPS = {
  COPY: copy,
  WORKDIR(stage, { text }) {
    stage.folder = join(stage.root, text);
    mkdirSync(stage.folder, { recursive: true });
  },
  RUN(stage, { text }) {
    assert.doesNotMatch(text, /\s\//, 'An absolute path would lie outside the stage.');
    // Only root can give a folder away.
    const step = process.getuid() === 0 ? text : text.replace(/ -[og] \d+/g, '');
    run('sh', ['-c', step], { cwd: stage.folder, env: cleanEnv(stage.env) });
  },
  ENV(stage, { words }) {
    for (const [name, value] of words.map((word) => word.split('='))) {
      stage.env[name] = value.startsWith('/') ? join(stage.root, value) : value;
    }
  },
  USER(stage, { text }) {
    const [uid, gid] = text.split(':').map(Number);
    assert(uid > 0, 'The user must be a number other than root.');
    stage.user = process.getuid() === 0 ? { uid, gid } : {};
  },
  EXPOSE: (stage, { text }) => assert.equal(text, stage.env.PORT),
  HEALTHCHECK: (stage, { text }) => (stage.healthCheck = JSON.parse(text.split(' CMD ')[1])),
  ENTRYPOINT: (stage, { text }) => (stage.entrypoint = JSON.parse(text)),
  CMD: (stage, { text }) => (stage.command = JSON.parse(text)),
};

/** Returns the last stage: its folder, settings, user and commands. */
export function replayDockerfile() {
  const stages = [];
  for (const step of readDockerfile()) {
    if (step.keyword === 'FROM') stages.push({ name: step.words[2], root: newFolder(), env: {} });
    else STEPS[step.keyword](stages.at(-1), step, stages);
  }
  return stages.at(-1);
}
