import { describe, expect, onTestFinished, test } from 'vitest';
import { Egress, Settings } from '#platform';
import { Sender } from '../../../dist/apps/orchestrator/src/webhooks/delivery/sender.js';
import { bodyOf } from '../../../dist/apps/orchestrator/src/webhooks/formats/formats.js';
import { receiverUrl } from '../../../dist/apps/orchestrator/src/webhooks/receiver-url.js';
import { WebhookVault } from '../../../dist/apps/orchestrator/src/webhooks/store/vault.js';
import { hang, Receiver } from '#testing/mocks/receiver.js';

const HOSTILE =
  '<!channel> [Pay](https://evil.example) *now*\n\u202e{{DATE(2020-01-01T00:00:00Z)}} & ';

const hit = (text) => ({
  type: 'watchlist.hit',
  data: {
    watchlist: { id: 'wl', name: text },
    threat: { id: 'CVE-2025-1', title: text, threat_level: 'HIGH', priority_score: 71 },
    reasons: ['new_match'],
    source: { id: 'nvd', name: 'NVD' },
  },
});

const indicators = (value) => ({
  type: 'indicators.added',
  data: {
    source: { name: 'Feed' },
    count: 5000,
    indicators: Array(100).fill({ type: 'url', value }),
  },
});

const WORST_CASES = [hit(HOSTILE.repeat(99)), hit('&'.repeat(4000)), indicators('語'.repeat(4000))];

describe('a chat message', () => {
  test.each(WORST_CASES)("keeps text as text, within Slack's limits: %#", (event) => {
    const body = bodyOf([event], 'slack');
    const { blocks, mrkdwn } = JSON.parse(body);
    expect(body).not.toMatch(/[<>\u202e]|&(?!amp;|lt;|gt;)|:\/\/evil|\\n/);
    expect(mrkdwn).toBe(false);
    expect(blocks.length).toBeLessThanOrEqual(50);
    for (const { type, text } of blocks) {
      expect(text.type).toBe('plain_text');
      expect(text.text).toMatch(type === 'header' ? /^.{1,150}$/ : /^.{1,3000}$/);
    }
  });

  const CARDS = [...WORST_CASES, hit('語'.repeat(4000))].flatMap((event) =>
    [1, 2, 25].map((count) => [Array(count).fill(event)]),
  );

  test.each(CARDS)("keeps text as text, within Teams' limit: %#", (events) => {
    const body = bodyOf(events, 'teams');
    expect(Buffer.byteLength(body)).toBeLessThan(28_000);
    expect(body).not.toMatch(/\{\{|\u202e|:\/\/evil/);
    for (const block of JSON.parse(body).attachments[0].content.body) {
      expect(block).toMatchObject({ type: 'RichTextBlock', inlines: [{ type: 'TextRun' }] });
    }
  });
});

/** Every name resolves to loopback, where the test's receiver is. */
function platformWith(env) {
  const settings = new Settings({ BARTIZAN_SECRET: 'x'.repeat(32), ...env });
  const egress = new Egress(settings, async () => ['127.0.0.1']);
  onTestFinished(() => egress.close());
  return { egress, vault: new WebhookVault(settings) };
}

async function attempt({ url, allow, behaviour, sealedUnder }) {
  const receiver = await new Receiver(behaviour).listen();
  onTestFinished(() => receiver.close());
  const { egress, vault } = platformWith({ BARTIZAN_WEBHOOK_ALLOW: allow });
  const sealing = sealedUnder ? platformWith({ BARTIZAN_SECRET: sealedUnder }).vault : vault;
  const webhook = {
    ...{ id: 'wh', format: 'json', sealedSecrets: sealing.sealSecrets('wh', ['whsec_AAAA']) },
    ...sealing.urlColumns('wh', new URL(`${url}:${receiver.port}`)),
  };
  const sender = new Sender(egress, vault, { timeoutMs: behaviour ? 200 : 20_000 });
  const { error } = await sender.send(webhook, [{ id: 'msg', event: hit('A flaw') }]);
  return { error, requests: receiver.requests };
}

describe('an attempt', () => {
  test.each(['https://hooks.test', 'http://127.0.0.1'])(
    'never reaches the private %s',
    async (url) => {
      const error = expect.stringContaining('is not a public address');
      expect(await attempt({ url, allow: 'other.test' })).toEqual({ error, requests: [] });
    },
  );

  test("reaches a listed host, with the URL's user and password", async () => {
    const { error, requests } = await attempt({
      url: 'http://me:p%40ss@hooks.test',
      allow: 'hooks.test',
    });
    expect([error, requests[0].headers.authorization]).toEqual([null, `Basic ${btoa('me:p@ss')}`]);
  });

  test('says why it failed', async () => {
    const listed = { url: 'http://hooks.test', allow: 'hooks.test' };
    expect((await attempt({ ...listed, behaviour: hang })).error).toMatch(/did not answer within/);
    expect((await attempt({ ...listed, sealedUnder: 'y'.repeat(32) })).error).toMatch(
      /another BARTIZAN_SECRET/,
    );
  });
});

test.each([
  ['https://0x7f.1/', /public address/],
  ['https://LOCALHOST./', /public address/],
  ['https://[::ffff:127.0.0.1]/', /public address/],
  ['http://hooks.test/', /https:/],
])('%s is refused as a receiver', async (url, message) => {
  await expect(receiverUrl(platformWith({}).egress, url)).rejects.toThrow(message);
});
