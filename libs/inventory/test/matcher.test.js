import { expect, test } from 'vitest';
import {
  isMalware,
  packageKey,
  PackageMatcher,
  readOsv,
  withoutRepeatedVersions,
} from '#inventory';
import { osvRecord, rated } from '#testing/builders/advisories.js';

const SHED = ['PyPI', 'shed'];
const between = (introduced, fixed) => [{ introduced }, { fixed }];

/** As the server stores them, and as the command reads them. Both must agree. */
function match([ecosystem, name], version, ...records) {
  const whole = records.map((record) => ({ id: record.id, body: readOsv(record.id, record) }));
  const stored = whole.map(({ id, body }) => ({
    id,
    body: { ...body, packages: body.packages.map(withoutRepeatedVersions) },
  }));
  const [first, second] = [whole, stored].map((all) =>
    new PackageMatcher(ecosystem, packageKey(ecosystem, name), all).match(version),
  );
  expect(second).toEqual(first);
  return first;
}

function withEntry(record, more) {
  return { ...record, affected: [{ ...record.affected[0], ...more }] };
}

test.each([
  [
    'a module path in lower case',
    ['Go', 'example.com/Shed'],
    ['golang', 'example.com/shed'],
    'v1.2.0',
  ],
  ['the standard library as std', ['Go', 'stdlib'], ['Go', 'std'], 'go1.2.1'],
  ['a build for one platform', ['RubyGems', 'shed'], ['gem', 'shed'], '1.2.0-x86_64-linux'],
  ["a vendor's build", ['Maven', 'a:shed'], ['Maven', 'a:shed'], '1.2.0.redhat-00001'],
  ['a version that the list leaves out', ['Maven', 'a:shed'], ['Maven', 'a:shed'], '1.2.9'],
  [
    'an ecosystem with a repository',
    ['Packagist:https://example.com/8', 'a/shed'],
    ['composer', 'A/Shed'],
    '1.2.0',
  ],
])('finds %s', (_, advised, installed, version) => {
  const record = withEntry(osvRecord('X-1', advised, '1.3.0'), { versions: ['1.1.0', '1.2.0'] });
  expect(match(installed, version, record)).toMatchObject({
    reason: null,
    hits: [{ id: 'X-1', fixed: ['1.3.0'] }],
  });
  expect(match(installed, '1.3.0', record)).toMatchObject({ reason: null, hits: [] });
});

test('an open range ends at its last known affected version, which is offered as no fix', () => {
  const record = withEntry(osvRecord('X-1', SHED, [{ introduced: '2.0' }]), {
    database_specific: { last_known_affected_version_range: '< 2.4' },
  });
  expect(match(SHED, '3.3', record).hits).toEqual([]);
  expect(match(SHED, '2.3', record)).toMatchObject({ hits: [{ fixed: [] }], upgrade: null });
});

test('what cannot be decided is never clean', () => {
  const record = osvRecord('X-1', SHED, between('1.0', 'not a version'));
  const reasons = [null, '>=1', '2.0', '0.5'].map((version) => match(SHED, version, record).reason);
  expect(reasons).toEqual(['no_version', 'unreadable_version', 'unreadable_range', null]);
});

test('a Composer branch has the flaws that none of its releases fixes, and may have more', () => {
  const shed = ['Packagist', 'a/shed'];
  const found = match(
    shed,
    '6.4.x-dev',
    osvRecord('X-1', shed, '7.0.0'),
    osvRecord('X-2', shed, '6.4.2'),
  );
  expect(found).toMatchObject({ reason: 'unreadable_version', hits: [{ id: 'X-1' }] });
});

test('twins are one flaw under their CVE, with the fix that both accept', () => {
  const { hits } = match(
    SHED,
    '1.0',
    osvRecord('PYSEC-1', SHED, '1.2', { aliases: ['GHSA-a'] }),
    osvRecord('GHSA-a', SHED, '1.1', { aliases: ['CVE-2024-1001'], ...rated('MODERATE') }),
  );
  expect(hits).toMatchObject([
    { id: 'CVE-2024-1001', aliases: ['GHSA-a', 'PYSEC-1'], severity: 'MEDIUM', fixed: ['1.2'] },
  ]);
});

test('an upgrade is the lowest version that fixes the most, brings in the least, and is no malware', () => {
  const flaws = [
    osvRecord('X-1', SHED, '1.1'),
    osvRecord('X-2', SHED, '1.4'),
    osvRecord('X-3', SHED, [{ introduced: '0' }]),
    osvRecord('X-4', SHED, between('3.0', '3.1')),
  ];
  expect(match(SHED, '1.0', ...flaws).upgrade).toEqual({
    to: '1.4',
    remaining: ['X-3'],
    introduces: [],
  });
  expect(
    match(SHED, '1.0', ...flaws, osvRecord('X-5', SHED, between('1.3', '1.5'))).upgrade.to,
  ).toBe('1.5');
  const hostile = osvRecord('MAL-1', SHED, [{ introduced: '1.4' }]);
  expect(match(SHED, '1.0', ...flaws, hostile).upgrade.to).toBe('1.1');
});

test.each([
  [true, { id: 'MAL-2025-1' }],
  [true, { database_specific: { cwe_ids: ['CWE-506'] } }],
  [true, { summary: 'Two shed versions published containing credential harvesting malware' }],
  [
    true,
    {
      details:
        'The shed package 0.1.0 included a code execution backdoor inserted by a third party.',
    },
  ],
  [true, { summary: 'Malicious code in example.com/shed' }],
  [true, { details: 'This module is a malicious typosquat of shed.' }],
  [true, { details: 'Malicious package. It sent keys to a server.' }],
  [true, { details: 'An attacker took an account and was able to upload a malicious version.' }],
  [true, { details: 'The package was found to exfiltrate cookies.' }],
  [true, { details: 'A library that posts pages to a host associated with other malware.' }],
  [false, { summary: 'Malicious module proxy can bypass the checksums of shed' }],
  [false, { details: 'An attacker is able to upload a malicious file, and exfiltrate data.' }],
  [false, { details: 'A crafted model lets an attacker introduce malicious code.' }],
  [false, { details: 'Shed is a malware analysis framework. It has an SSRF.' }],
  [false, { summary: 'Path traversal via malicious package name in shed' }],
])('malware: %s for %j', (expected, fields) => {
  const record = { ...osvRecord('X-1', SHED, '1'), ...fields };
  expect(isMalware({ id: record.id, body: readOsv(record.id, record) })).toBe(expected);
});

test.each([
  [SHED, '1.0', '2.7.0rc1', '2.7.0'],
  [SHED, '2.7.0a1', '2.7.0rc1', '2.7.0rc1'],
  [['npm', 'shed'], '1.0.0', '2.0.0-beta.3', '2.0.0'],
  [
    ['Go', 'shed'],
    '0.1.0',
    '0.1.1-0.20240101000000-abcdef012345',
    '0.1.1-0.20240101000000-abcdef012345',
  ],
])('%j %s, fixed in %s, is sent to %s', (name, version, fixed, expected) => {
  const { upgrade, hits } = match(name, version, osvRecord('X-1', name, fixed));
  expect([upgrade.to, hits[0].fixed]).toEqual([expected, [expected]]);
});
