// Runs the README's examples as they are written, in a folder with the files that they name.
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as feeds from '#testing/builders/feed-files.js';
import { Command, ROOT, withSettings } from '#testing/product/command.js';
import { embeddedStore } from '#testing/product/stores.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');

function blocks(language) {
  const fenced = read('README.md').matchAll(new RegExp(`^\`\`\`${language}\n([^\`]+)`, 'gm'));
  return [...fenced].map(([, text]) => text);
}

const COMMANDS = blocks('sh')
  .flatMap((text) => text.trim().split('\n'))
  .map((line) => line.replace(/ +#.*/, ''));

const FILES = {
  'known_exploited_vulnerabilities.json': feeds.kevFeed('2024-04-02', [
    feeds.kevEntry('CVE-2024-1000'),
  ]),
  'nvd/2024.json': feeds.nvdFeed([feeds.nvdRecord('CVE-2024-1000')]),
  'epss_scores-current.csv.gz': gzipSync(feeds.epssFeed('2024-04-02', { 'CVE-2024-1000': 0.9 })),
  'my-project/requirements.txt': 'flask==2.2.0\n',
  'my-project/.mcp.json': JSON.stringify({ mcpServers: { notes: { command: 'notes-server' } } }),
  'my-project/app.py': 'import os, flask\nos.system(flask.request.args["command"])\n',
};

/** How each example must end, by its command. A scan with a serious finding exits with 1. */
const OUTCOMES = {
  import: { code: 0, stdout: expect.stringContaining('3 imported, 0 ignored, 0 failed') },
  // Offline and with nothing cached, it must not pass.
  audit: {
    code: 2,
    stdout: expect.stringContaining('1 package of PyPI, for which there are no advisories'),
  },
  scan: { code: 1, stdout: expect.stringMatching(/app\.py[^]*1 finding/) },
  // A local command is not started unasked, so nothing is known of its tools.
  inspect: { code: 2, stdout: expect.stringContaining('To run it, add --start') },
  redteam: { code: 0, stdout: expect.any(String) },
};

let env, server, url, key;

beforeAll(async () => {
  ({ env } = await embeddedStore());
  // What `npm start` runs once it has built, which `npm test` has done.
  const [, words] = /bin\/bartizan\.js (.*)/.exec(JSON.parse(read('package.json')).scripts.start);
  server = new Command(words.split(' '), { ...env, PORT: '0' }, { asShipped: true });
  [, key, url] = await server.printed(/curl -H "Authorization: (.*)" (\S+)\n/);
});
afterAll(() => server.stop());

/** In the README, "..." stands for what is left out. */
function asPattern(shown) {
  if (Array.isArray(shown)) return expect.arrayContaining(shown.map(asPattern));
  const isCut = typeof shown === 'string' && shown.endsWith('...');
  return isCut ? expect.stringContaining(shown.slice(0, -3)) : shown;
}

const isScript = (line) => line.startsWith('npm ');

test('it names the scripts that run the product and these tests', () => {
  expect(COMMANDS.filter(isScript)).toEqual(['npm start', 'npm test']);
});

test('the printed curl line gives the result that is shown', async () => {
  const { data } = await (await fetch(url, { headers: { authorization: key } })).json();
  const shown = Object.entries(JSON.parse(blocks('json')[0]));
  const pattern = Object.fromEntries(shown.map(([name, value]) => [name, asPattern(value)]));
  expect(data.items).toContainEqual(expect.objectContaining(pattern));
});

test.each(COMMANDS.filter((line) => !isScript(line)))('%s', async (line) => {
  const cwd = feeds.folderWith(FILES);
  symlinkSync(join(ROOT, 'bin'), join(cwd, 'bin'), 'junction');
  const { status, stdout } = spawnSync(line, {
    shell: true,
    cwd,
    env: withSettings({ ...env, BARTIZAN_CACHE_DIR: cwd }),
  });
  expect({ code: status, stdout: String(stdout) }).toEqual(OUTCOMES[line.split(' ')[2]]);
});
