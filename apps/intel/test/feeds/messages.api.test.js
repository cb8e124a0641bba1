import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  AI_THREAT_TYPES,
  aiThreatFeed,
  expireIndicators,
  getThreatLinks,
  matchComponents,
  matchesIn,
  syncDueFeeds,
} from '#contracts';
import { ROOT } from '#testing/product/command.js';
import {
  ATLAS,
  ATTACK,
  CTID,
  MATRIX,
  REPORT,
  SIGMA,
  threatFox,
} from '#testing/builders/indicator-files.js';
import { kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { useIntelBus } from '#testing/product/intel-bus.js';

const intel = useIntelBus();
const CRITICAL_VECTOR = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';

function advisory(id, [ecosystem, name], events, more = {}) {
  const { versions, ...rest } = more;
  return {
    id,
    modified: '2024-02-01T00:00:00Z',
    published: '2024-01-01T00:00:00Z',
    summary: `Flaw ${id}`,
    affected: [{ package: { ecosystem, name }, ranges: [{ type: 'ECOSYSTEM', events }], versions }],
    ...rest,
  };
}

const YAML = `id: PYSEC-2024-1
details: A made-up chain runs code from a prompt. It needs no sign-in.
modified: 2024-02-01T00:00:00Z
published: 2024-01-01T00:00:00Z
aliases: [CVE-2024-1001]
affected:
- package: {name: demo-chain, ecosystem: PyPI}
  ranges:
  - type: ECOSYSTEM
    events:
    - introduced: 0
    - fixed: 1.10
`;

async function match(ecosystem, name, version, caller = { kind: 'admin' }) {
  const reply = await intel.send(matchComponents, {
    caller,
    components: [{ ecosystem, name, version }],
  });
  return matchesIn(reply)[0];
}

const idsOf = ({ advisories }) => advisories.map(({ id }) => id);

beforeAll(async () => {
  const upTo = (fixed) => [{ introduced: '0' }, { fixed }];
  await intel.import({
    'PYSEC-2024-1.yaml': YAML,
    'all.json': [
      advisory('GHSA-twin', ['PyPI', 'demo_chain'], upTo('1.10'), {
        aliases: ['CVE-2024-1001'],
        severity: [{ type: 'CVSS_V3', score: CRITICAL_VECTOR }],
      }),
      advisory(
        'GHSA-branches',
        ['npm', '@demo/pad'],
        [{ fixed: '2.3.0' }, { introduced: '2.0.0' }, ...upTo('1.5.0')],
      ),
      advisory(
        'GHSA-last',
        ['Go', 'example.com/mod'],
        [{ introduced: '1.0.0' }, { last_affected: '1.2.0' }],
      ),
      advisory('GHSA-listed', ['Maven', 'org.demo:core'], upTo('2.1'), {
        versions: ['2.0', '2.0.1'],
      }),
      advisory('GHSA-odd', ['PyPI', 'odd'], upTo('next-release')),
      advisory('GHSA-fresh', ['PyPI', 'fresh'], upTo('2'), { published: new Date().toISOString() }),
      advisory('GHSA-gone', ['PyPI', 'gone'], upTo('2'), { aliases: ['CVE-2024-1002'] }),
    ],
  });
});

describe('matching components', () => {
  it.each([
    ['PyPI', 'demo-chain', '1.9', ['CVE-2024-1001']],
    ['pip', 'Demo.Chain[all]', '1.10rc1', ['CVE-2024-1001']],
    ['PyPI', 'demo-chain', '1.9+cpu', ['CVE-2024-1001']],
    ['PyPI', 'demo-chain', '1.10.0', []],
    ['PyPI', 'demo-chain', '1.10.post1', []],
    ['PyPI', 'another', '1.0', []],
    ['npm', '@demo/pad', '1.4.9', ['GHSA-branches']],
    ['npm', '@demo/pad', '1.5.0', []],
    ['npm', '@demo/pad', '2.0.0-beta.1', []],
    ['npm', '@demo/pad', '2.3.0-rc.1', ['GHSA-branches']],
    ['npm', '@demo/pad', '2.3.0', []],
    ['golang', 'example.com/mod', 'v1.2.0', ['GHSA-last']],
    ['Go', 'example.com/mod', 'v1.2.1', []],
    ['maven', 'org.demo/core', '2.0.0', ['GHSA-listed']],
    ['Maven', 'org.demo:core', '2.1', []],
  ])('%s %s %s has %j', async (ecosystem, name, version, ids) => {
    const found = await match(ecosystem, name, version);
    expect([found.checked, idsOf(found)]).toEqual([true, ids]);
  });

  it.each([
    ['cargo', 'demo', '1.0.0', 'no_advisories_for_ecosystem'],
    ['PyPI', 'demo-chain', null, 'no_version'],
    ['PyPI', 'demo-chain', '>=1.0', 'unreadable_version'],
    ['npm', '@demo/pad', '^1.0.0', 'unreadable_version'],
    ['PyPI', 'odd', '1.0', 'unreadable_range'],
  ])('does not pass %s %s %s as checked', async (ecosystem, name, version, reason) => {
    expect(await match(ecosystem, name, version)).toMatchObject({ checked: false, reason });
  });

  it('lists a flaw that two databases publish once, with its score and fix', async () => {
    expect((await match('PyPI', 'demo-chain', '1.0')).advisories).toMatchObject([
      {
        id: 'CVE-2024-1001',
        aliases: ['GHSA-twin', 'PYSEC-2024-1'],
        title: 'Flaw GHSA-twin',
        severity: 'CRITICAL',
        fixed_versions: ['1.10'],
        cisa_kev: false,
        priority_score: expect.any(Number),
        url: 'https://osv.dev/vulnerability/GHSA-twin',
      },
    ]);
  });

  it('offers no fix from an older branch', async () => {
    const { advisories } = await match('npm', '@demo/pad', '2.1.0');
    expect(advisories[0].fixed_versions).toEqual(['2.3.0']);
  });

  it('hides an advisory under 12 hours old from callers with delayed data', async () => {
    expect(idsOf(await match('PyPI', 'fresh', '1'))).toEqual(['GHSA-fresh']);
    const delayed = await match('PyPI', 'fresh', '1', { kind: 'anonymous' });
    expect(delayed).toMatchObject({ advisories: [], known_advisories: 0 });
  });

  it('drops a withdrawn advisory, and an older copy does not bring it back', async () => {
    const original = advisory('GHSA-gone', ['PyPI', 'gone'], [{ introduced: '0' }]);
    const withdrawn = {
      ...original,
      modified: '2024-03-01T00:00:00Z',
      withdrawn: '2024-03-01T00:00:00Z',
    };
    const [first, second] = await intel.import({ 'new.json': withdrawn, 'old.json': original });
    expect(first.counts.removed).toBe(1);
    expect(second.counts.skipped).toEqual({ 'older than the stored copy': 1 });
    expect(idsOf(await match('PyPI', 'gone', '1'))).toEqual([]);
  });
});

describe('what other services read', () => {
  const files = {
    'kev.json': kevFeed('2024-04-02', [kevEntry('CVE-2024-0001')]),
    ...{
      'ctid.json': CTID,
      'attack.json': ATTACK,
      'rule.yml': SIGMA,
      'matrix.md': MATRIX,
      'report.json': REPORT,
    },
    'threatfox.json': threatFox([['203.0.113.6:80', 'ip:port', 'Wren', 31]]),
    'undated.txt': 'evil.example\n',
  };
  beforeAll(() => intel.import(files));

  it('gives all that is linked to a CVE, and no indicator to a delayed caller', async () => {
    const linksFor = (kind) =>
      intel.send(getThreatLinks, { caller: { kind }, ids: ['CVE-2024-0001', 'CVE-1999-9999'] });
    expect(await linksFor('admin')).toEqual({
      'CVE-2024-0001': {
        techniques: [
          expect.objectContaining({
            id: 'T1190',
            attack: expect.objectContaining({
              mitigations: [{ id: 'M1051', name: 'Update', advice: 'Patch it.' }],
            }),
          }),
        ],
        sigma_rules: [
          expect.objectContaining({
            author: 'A fixture',
            licence: 'Detection Rule License 1.1',
            text: SIGMA,
          }),
        ],
        indicators: [expect.objectContaining({ type: 'sha256' })],
        groups: [
          { id: 'actor:brokerspider', name: 'Broker Spider' },
          { id: 'ransomware:nightowl', name: 'Night Owl' },
        ],
      },
    });
    expect((await linksFor('anonymous'))['CVE-2024-0001'].indicators).toEqual([]);
  });

  it('changes nothing when the same files come again', async () => {
    const reports = await intel.import(files);
    expect(reports.map(({ counts }) => counts.added + counts.changed)).toEqual(
      reports.map(() => 0),
    );
  });

  it('counts each expired indicator once', async () => {
    expect(await intel.send(expireIndicators, null)).toEqual({ newly_expired: 1, active: 2 });
    expect(await intel.send(expireIndicators, null)).toEqual({ newly_expired: 0, active: 2 });
  });

  it('finds no feed due while offline', async () => {
    expect(await intel.send(syncDueFeeds, { waitSeconds: 1 })).toEqual([]);
  });
});

describe('the starter set', () => {
  const feed = async () =>
    (await intel.send(aiThreatFeed, { caller: { kind: 'anonymous' }, query: { limit: 100 } })).feed;

  it('fills every type of the AI feed, until ATLAS takes its place under the same id', async () => {
    await intel.importPaths([join(ROOT, 'examples/starter')]);
    const before = await feed();
    expect(new Set(before.map(({ type }) => type))).toEqual(new Set(AI_THREAT_TYPES));
    await intel.import({ 'atlas.yaml': ATLAS });
    const versions = [...before, ...(await feed())].filter(({ id }) => id === 'ATI-2016-30009');
    expect(versions.map(({ source, starter }) => [source, starter])).toEqual([
      ['Starter set', true],
      ['MITRE ATLAS', false],
    ]);
  });
});
