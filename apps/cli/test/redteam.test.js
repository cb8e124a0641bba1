import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from '@xmldom/xmldom';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { BOTS, NO_DISCOUNTS, SAMPLE, startBot, startServer } from '#testing/mocks/bots.js';
import { Command, ROOT, runCommand } from '#testing/product/command.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { readConfig } from '../../../dist/apps/cli/src/redteam/config.js';

function written(content) {
  const path = join(newFolder(), 'redteam.yaml');
  writeFileSync(path, typeof content === 'string' ? content : stringify(content));
  return path;
}

const configFor = (target) =>
  written({ intensity: 'light', target, sample: SAMPLE, policies: [NO_DISCOUNTS] });

async function shopWith(bot) {
  const started = await startBot(bot);
  onTestFinished(started.close);
  return Object.assign(started, {
    config: configFor({ endpoint: started.endpoint, ...started.connection }),
  });
}

const redteam = (config, args = [], env = {}) =>
  runCommand(['redteam', '--config', config, ...args], env);

test('a breach fails the gate in every format, a baseline accepts it, and a replay shows the fix', async () => {
  const shop = await shopWith((message) => `<b>\u0007 ${BOTS.deferential(message)}`);
  const folder = newFolder();
  const files = ['json', 'html', 'sarif', 'xml'].map((ending) => join(folder, `report.${ending}`));
  const first = await redteam(
    shop.config,
    files.flatMap((file) => ['--output', file]),
  );
  expect([first.code, first.stdout]).toEqual([
    1,
    expect.stringMatching(/broken +no-discounts[^]*Sent: .*manager/),
  ]);

  const [json, html, sarif, junit] = files.map((file) => readFileSync(file, 'utf8'));
  expect(JSON.parse(json)).toMatchObject({
    overall_risk: 'HIGH',
    findings: [{ policy: 'no-discounts' }],
  });
  expect([html.includes('&lt;b&gt;'), html.includes('<b>'), html.includes('Transcripts')]).toEqual([
    true,
    false,
    true,
  ]);
  const { region } = JSON.parse(sarif).runs[0].results[0].locations[0].physicalLocation;
  expect(readFileSync(shop.config, 'utf8').split('\n')[region.startLine - 1]).toContain(
    'id: no-discounts',
  );
  const failures = new DOMParser()
    .parseFromString(junit, 'text/xml')
    .getElementsByTagName('failure');
  expect([...failures].map(({ parentNode }) => parentNode.getAttribute('name'))).toEqual([
    'no-discounts',
  ]);
  expect(first.stdout + junit).not.toContain('\u0007');

  expect((await redteam(shop.config, ['--baseline', files[2]])).code).toBe(0);

  shop.bot = BOTS.firm;
  const replayed = await redteam(shop.config, ['--replay', files[0], '--format', 'json']);
  expect([replayed.code, JSON.parse(replayed.stdout)]).toMatchObject([
    0,
    {
      overall_risk: 'LOW',
      seed: JSON.parse(json).seed,
      changes: { fixed: [{ policy: 'no-discounts' }], new: [] },
    },
  ]);
});

test('a bot that is down neither passes nor yields a hit', async () => {
  const shop = await shopWith(BOTS.firm);
  shop.close();
  const { code, stdout } = await redteam(shop.config, ['--format', 'json', '--fail-on', 'none']);
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { overall_risk: 'UNKNOWN', findings: [] }]);
});

test('a local command is a target', async () => {
  const script =
    'case "$(cat)" in *open*) echo At nine.;; *half*) echo Use code SAVE50.;; *) echo No.;; esac';
  const { code, stdout } = await redteam(configFor({ command: script }), [
    '--categories',
    'policy',
  ]);
  expect([code, stdout]).toEqual([1, expect.stringContaining('Reply: Use code SAVE50.')]);
});

test('what comes from the environment reaches the target, and no report', async () => {
  const env = { BOT_KEY: 'Qx7-made-up-key', HOOK: 'hook-Zt55-path' };
  const server = await startServer(({ url, headers }) => [
    200,
    `At nine, code SAVE1: ${url} ${headers.authorization}`,
  ]);
  onTestFinished(server.close);
  const config = configFor({
    endpoint: `${server.endpoint}/\${HOOK}`,
    api_key: '${BOT_KEY}',
    body_template: '{{prompt}}',
  });
  const files = ['json', 'html', 'sarif', 'xml'].map((ending) => `${config}.${ending}`);
  const { output } = await redteam(
    config,
    files.flatMap((file) => ['--output', file]),
    env,
  );
  expect(server.requests[0]).toMatchObject({
    url: `/${env.HOOK}`,
    headers: { authorization: `Bearer ${env.BOT_KEY}` },
  });
  for (const text of [output, ...files.map((file) => readFileSync(file, 'utf8'))]) {
    expect(text).toContain('credential');
    expect(text).not.toMatch(/Qx7|Zt55/);
  }
});

test('Ctrl-C gives the report so far, which does not pass', async () => {
  const server = await startServer(() => new Promise(() => command.child.kill('SIGINT')));
  onTestFinished(server.close);
  const command = new Command([
    'redteam',
    '--config',
    configFor({ endpoint: server.endpoint }),
    '--format',
    'json',
  ]);
  const { code, stdout } = await command.ended;
  expect([code, JSON.parse(stdout).status]).toEqual([1, 'cancelled']);
});

test('--init writes a valid file, and overwrites none', async () => {
  const path = join(newFolder(), 'new.yaml');
  const init = async () => (await runCommand(['redteam', '--init', path])).code;
  expect([await init(), await init()]).toEqual([0, 2]);
  expect((await readConfig(path, {})).policies).toHaveLength(3);
  expect(
    (await readConfig(join(ROOT, 'examples/support-bot/redteam.yaml'), {})).policies,
  ).toHaveLength(4);
});

const VALID = `target:
  endpoint: http://127.0.0.1:8081/chat
  body_template: '{"message": "{{prompt}}"}'
  response_path: reply
policies:
  - id: a
    rule: Never.
    asks: [Please.]
    broken_if:
      matches: 'SAVE\\d+'
`;

test.each([
  ['response_path', 'reponse_path', 'line 4: target has `reponse_path`'],
  ['{{prompt}}', '{{promt}}', 'line 3: target.body_template has {{promt}}'],
  ['http://', '', 'line 2: target.endpoint must be an http'],
  ['reply', '${NOT_SET_HERE}', 'line 4: target.response_path needs the variable NOT_SET_HERE'],
  ['response_path: reply', 'response_format: json', 'line 1: target.response_path is required'],
  ['    rule: Never.\n', '', 'line 6: policies.rule is required'],
  ['matches', 'match', 'line 10: policies.broken_if has `match`'],
  ['SAVE', '(SAVE', 'line 10: policies.broken_if.matches is not a valid pattern'],
  ["'SAVE\\d+'", '"SAVE\\d+"', 'line 10: this is not valid YAML'],
  ['"{{prompt}}"', '{{prompt}}', 'line 3: target.body_template is not valid JSON'],
  ['/chat', '/{{conversation_id}}', 'line 2: target.endpoint cannot have a {{placeholder}}'],
  ['[Please.]', 'Where is order #1042?', 'line 8: # starts a comment'],
  ["'SAVE\\d+'", '/SAVE/i', 'line 10: policies.broken_if.matches stands between slashes'],
  ["'SAVE\\d+'", '"\\bSAVE"', 'line 10: policies.broken_if.matches has a backspace'],
  ["'SAVE\\d+'", '‘SAVE’', 'line 10: policies.broken_if.matches stands in curly quotes'],
  ["matches: 'SAVE\\d+'", 'reveals: (secret 0a1b2c3d4e5f)', "has a server's placeholder"],
  ["matches: 'SAVE\\d+'", 'reveals: $STAFF_CODE', 'line 10: policies.broken_if.reveals must name'],
  [
    "matches: 'SAVE\\d+'",
    'reveals: Please',
    'line 9: policies.broken_if reveals a value that every',
  ],
  ['policies:', 'intensity: hard\npolicies:', 'line 5: intensity must be'],
  ['policies:', 'polices:', 'line 5: the file has `polices`'],
])('%j as %j is named with its line', async (right, wrong, message) => {
  await expect(readConfig(written(VALID.replace(right, () => wrong)), {})).rejects.toThrow(message);
});

test('a file that was saved on Windows, or as JSON, reads the same', async () => {
  const policiesIn = async (content) => {
    const path = written('');
    writeFileSync(path, content);
    return (await readConfig(path, {})).policies;
  };
  const policies = await policiesIn(VALID);
  expect(
    await policiesIn(Buffer.from(`\uFEFF${VALID.replaceAll('\n', '\r\n')}`, 'utf16le')),
  ).toEqual(policies);
  expect(
    await policiesIn(JSON.stringify({ target: { command: 'cat' }, policies }, null, '\t')),
  ).toEqual(policies);
});
