import { expect, test } from 'vitest';
import { compareVersions } from '#inventory';

// Each line is in the order that the ecosystem's own documentation gives.
test.each([
  [
    'PyPI',
    '1.0.dev1 < 1.0a1.dev1 < 1.0a1 < 1.0b2 < 1.0rc1 < 1.0 = 1.0.0 = 1.0+cpu < 1.0.post1.dev1 < 1.0.post1 < 1.9 < 1.10 < 1!0.1',
  ],
  [
    'npm',
    '1.0.0-alpha < 1.0.0-alpha.1 < 1.0.0-alpha.beta < 1.0.0-beta.2 < 1.0.0-beta.11 < 1.0.0 = 1.0.0+build < 1.10.0',
  ],
  [
    'Go',
    'v0.0.0-20200101000000-abcdef123456 < v0.1.0 < go1.20 = 1.20.0 < go1.21rc2 < go1.21.0 < 1.21.13 < 1.21 < 1.22.0 < v2.0.0+incompatible',
  ],
  [
    'Maven',
    '1-alpha-1 = 1a1 < 1-beta-1 < 1.0.M1 < 1.0.RC1 = 1-cr-1 < 1-SNAPSHOT < 1 = 1.0.0 = 1.0.Final = 1.RELEASE < 1-sp < 1-redhat < 1-1 < 1.0.1 < 1.10',
  ],
  [
    'RubyGems',
    '1.0.a9 < 1.0.a10 < 1.0.0.beta < 1.0.0.rc1 < 1 = 1.0.0 = 1.0.0-x86_64-linux = 1.0.0-java < 1.0.0.1 < 1.10',
  ],
  [
    'Packagist',
    '1.0-dev < 1.0.0-alpha2 < 1.0.0-beta1 < 1.0.0-RC1 < 1.0 = v1.0.0 < 1.0.0-p1 < 1.0.0-p10 < 1.0.0.1 < 1.10',
  ],
  [
    'NuGet',
    '1.0.0-alpha < 1.0.0-BETA = 1.0.0-beta < 1.0.0-beta.2 < 1.0.0-beta.10 < 1.0 = 1.0.0.0 = 1.0.0+x < 1.0.0.1 < 1.10',
  ],
])('%s', (ecosystem, line) => {
  const ranked = line
    .split(' < ')
    .flatMap((equal, rank) => equal.split(' = ').map((version) => [version, rank]));
  for (const [a, first] of ranked) {
    for (const [b, second] of ranked) {
      const order = compareVersions(ecosystem, a, b);
      expect([a, b, order === null ? null : Math.sign(order) + 0]).toEqual([
        a,
        b,
        Math.sign(first - second),
      ]);
    }
  }
});

test.each([
  ['PyPI', '>=1.0'],
  ['npm', '^1.2.3'],
  ['npm', '1.2'],
  ['Maven', '[1.0,2.0)'],
  ['Maven', '${shed.version}'],
  ['Maven', '1.+'],
  ['RubyGems', '~> 1.0'],
  ['Packagist', 'dev-main'],
  ['Packagist', '2.x-dev'],
  ['NuGet', '1.*'],
])('in %s, %s is no version', (ecosystem, version) => {
  expect(compareVersions(ecosystem, version, '1.0.0')).toBeNull();
});
