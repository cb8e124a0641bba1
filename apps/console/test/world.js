// What the browser tests run against: one product with a few feeds, and the example target.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { folderWith, kevEntry, kevFeed, nvdFeed, nvdRecord } from '#testing/builders/feed-files.js';
import { SignOnProvider } from '#testing/mocks/provider.js';
import { ROOT } from '#testing/product/command.js';
import { useProduct } from '#testing/product/product.js';

export const MARKUP = '<img src=x onerror=alert(1)><b id="injected">bold</b>';

export const BAD_URL = 'http://bad-host.net/payload';

const post = (group, day, activity) => ({
  victim: `A firm of ${day}`,
  group,
  activity,
  country: 'DE',
  discovered: `${day} 10:00:00.000000`,
  attackdate: `${day} 10:00:00.000000`,
});

const advisory = (id, name, fixed, more = {}) =>
  JSON.stringify({
    id,
    summary: `A flaw of ${name}`,
    published: '2024-05-01T00:00:00Z',
    modified: '2024-05-01T00:00:00Z',
    affected: [
      {
        package: { ecosystem: 'PyPI', name },
        ranges: [
          { type: 'ECOSYSTEM', events: [{ introduced: '0' }, ...(fixed ? [{ fixed }] : [])] },
        ],
      },
    ],
    ...more,
  });

const FEEDS = {
  'langflow.json': advisory('GHSA-2222-3333-4444', 'langflow', '1.3.0', {
    aliases: ['CVE-2024-1004'],
    database_specific: { severity: 'CRITICAL' },
  }),
  'pillow.json': advisory('PYSEC-2024-2', 'pillow', '10.0.1', { related: ['CVE-2024-1002'] }),
  'stealer.json': advisory('MAL-2024-3', 'stealer'),
  'kev.json': kevFeed('2024-06-10', [
    kevEntry('CVE-2024-1001', { dateAdded: '2024-06-01', knownRansomwareCampaignUse: 'Known' }),
    kevEntry('CVE-2024-1002', { vulnerabilityName: MARKUP, product: 'Mailer' }),
  ]),
  'nvd.json': nvdFeed([
    nvdRecord('CVE-2024-1001', { text: 'A gateway runs the commands of a stranger.', score: 9.8 }),
    nvdRecord('CVE-2024-1002', { text: MARKUP }),
    nvdRecord('CVE-2024-1003', { text: 'LangChain runs the code in a prompt.' }),
  ]),
  'victims.json': JSON.stringify([
    post('examplelock', '2024-04-02', 'Healthcare'),
    post('examplelock', '2024-06-02', 'Education'),
  ]),
  'iocs.csv': `indicator,malware\n${BAD_URL},ExampleRat\nbad-domain.net,ExampleRat\n`,
};

async function runPipeline({ admin }) {
  const { job_id } = (await admin.post('/api/orchestrator/god-mode/run', {})).body;
  const status = async () =>
    (await admin.get(`/api/orchestrator/god-mode/jobs/${job_id}`)).body.status;
  await vi.waitFor(async () => expect(await status()).toBe('completed'), {
    timeout: 60_000,
    interval: 200,
  });
}

export function useWorld() {
  const provider = new SignOnProvider();
  const product = useProduct({
    services: ['intel', 'posture', 'redteam', 'scanners', 'orchestrator'],
    env: async () => ({
      ...(await provider.start(product)),
      BARTIZAN_REGISTRATION: '1',
      BARTIZAN_TARGET_ALLOW: '127.0.0.1',
      BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1',
    }),
  });
  const target = {};

  beforeAll(async () => {
    target.process = spawn(process.execPath, [join(ROOT, 'examples/weak-chat/server.js')], {
      env: { PORT: '0' },
    });
    target.url = /http\S+/.exec(await once(target.process.stdout, 'data'))[0];
    const { code, output } = await product.run('import', folderWith(FEEDS));
    expect(code, output).toBe(0);
    await runPipeline(product);
  });
  afterAll(() => target.process?.kill());

  afterAll(() => provider.close());
  return { product, target, provider };
}
