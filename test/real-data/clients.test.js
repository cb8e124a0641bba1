import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { fileWith, folderWith } from '#testing/builders/feed-files.js';
import { ROOT } from '#testing/product/command.js';
import { useProduct } from '#testing/product/product.js';
import { hasClients, python, runClient } from './clients/python.js';

const IOCS = '/api/v1/intel/iocs';

/** These would resolve or request an address that the fuzzer made up, or end its own session. */
const LEFT_OUT = [
  /webhooks/,
  /^(POST|PATCH) \/api\/ai-security\/(assets|redteam)/,
  /mcp-security/,
  /\/api\/auth\/(logout|password|sessions|sso)/,
  /^DELETE \/api\/account$/,
  /\/api\/admin/,
];

describe.runIf(hasClients)('real clients', () => {
  const product = useProduct({
    services: ['intel', 'posture', 'redteam', 'scanners', 'orchestrator'],
  });
  let account;

  beforeAll(async () => {
    const paths = [
      'abusech',
      'misp-events',
      'stix',
      'kev/known_exploited_vulnerabilities-2026-08-07.json.gz',
    ];
    const inData = paths.map((path) => join(process.env.BARTIZAN_REAL_DATA, 'intel', path));
    const { code, output } = await product.run('import', ...inData);
    if (code !== 0) throw new Error(output);
    account = await product.account('ENTERPRISE');
    const own = {
      value: "http://own-host.net/it's",
      tags: ['case-7'],
      note: 'Ours',
      tlp: 'amber+strict',
      cve: 'CVE-2021-44228',
    };
    await account.post(`${IOCS}/private`, { indicators: [own] }).expect(200);
  }, 600_000);

  test('taxii2-client gets each active indicator once', async () => {
    const { key } = await product.key(account);
    const ids = await python('taxii.py', `${product.urls[0]}/taxii2/`, key);
    const { text } = await account.get(IOCS, { format: 'text' }).expect(200);
    expect(ids.length).toBeGreaterThan(300);
    expect([ids.length, new Set(ids).size]).toEqual(Array(2).fill(text.trim().split('\n').length));
  });

  test('stix2-validator takes shared, private and branded bundles', async () => {
    const errorsIn = async (query) => {
      const { body } = await account.get(IOCS, { format: 'stix', ...query }).expect(200);
      expect(body.objects).not.toEqual([]);
      return python('stix.py', fileWith(JSON.stringify(body), 'bundle.json'));
    };
    expect(await errorsIn({ include_expired: true, limit: 300 })).toEqual([]);
    await account.put('/api/account/branding', { name: 'Example Watch' }).expect(200);
    expect(await errorsIn({ origin: 'private' })).toEqual([]);
  }, 600_000);

  test('Schemathesis gets no server error, and no reply outside its schema', async () => {
    const checks = 'not_a_server_error,response_schema_conformance,content_type_conformance';
    const { code = 0, stdout } = await runClient(
      'schemathesis',
      [
        ...['run', join(ROOT, 'docs/openapi.json'), '--url', product.urls[0], '--checks', checks],
        ...['--header', `Authorization: Bearer ${account.token}`, '--phases', 'fuzzing'],
        ...['--max-examples', '15', '--seed', '1', '--suppress-health-check', 'all'],
        ...['--exclude-name-regex', LEFT_OUT.map(({ source }) => source).join('|')],
      ],
      { cwd: folderWith({}) },
    ).catch((error) => error);
    expect(code, stdout).toBe(0);
    expect(Number(/Tested: (\d+)/.exec(stdout)[1])).toBeGreaterThan(100);
  }, 1_800_000);
});
