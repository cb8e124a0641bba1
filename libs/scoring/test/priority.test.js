// The expected points are worked out from the weights and curves in docs/scoring.md.
import { expect, test } from 'vitest';
import { prioritise } from '#scoring';

const TODAY = '2026-06-30';
const daysAgo = (days) =>
  new Date(Date.parse(TODAY) - days * 86_400_000).toISOString().slice(0, 10);
const cvss = (score) => ({ cvss: { score, version: '3.1', vector: null } });
const epss = (score) => ({ epss: { score, percentile: null, date: TODAY } });
const kev = (days, ransomware = false) => ({
  exploitation: { basis: 'kev', since: daysAgo(days), ransomware },
});
const exploit = (maturity, inRepositories) => ({
  exploit: { maturity, inRepositories, source: 'an index' },
});
const UNLIKELY = epss(0.0003);
const WORST = { ...cvss(10), ...epss(1), ...exploit('weaponised', true) };

test.each([
  ['the worst case', { ...WORST, ...kev(0, true) }, 70 + 14 + 6 + 5 + 3 + 2, 'CRITICAL'],
  ['exploited 60 days ago', { ...cvss(6), ...UNLIKELY, ...kev(60) }, 70 + 7 + 1.8, 'CRITICAL'],
  ['mild, and exploited years ago', { ...cvss(6), ...UNLIKELY, ...kev(780) }, 70 + 1 + 1.8, 'HIGH'],
  [
    'the same, used for ransom',
    { ...cvss(6), ...UNLIKELY, ...kev(780, true) },
    72.8 + 6,
    'CRITICAL',
  ],
  ['severe, and exploited years ago', { ...cvss(10), ...UNLIKELY, ...kev(780) }, 76, 'CRITICAL'],
  [
    'exploited, and dated in the future',
    { ...cvss(0), ...UNLIKELY, ...kev(-5) },
    70 + 14,
    'CRITICAL',
  ],
  [
    'known only to a ransomware tracker',
    { ...cvss(0), ...UNLIKELY, exploitation: { basis: 'ransomware', ransomware: true } },
    70 + 6,
    'CRITICAL',
  ],
  [
    'all but exploitation',
    { ...WORST, published: TODAY, trackRecord: { product: 9, vendor: 9 } },
    18 + 14 + 9 + 18 + 10,
    'HIGH',
  ],
  ['a CVSS of 10 alone', { ...cvss(10), ...UNLIKELY }, 18, 'LOW'],
  [
    'a CVSS of 10, 45 days old',
    { ...cvss(10), ...UNLIKELY, published: daysAgo(45) },
    18 + 5,
    'MEDIUM',
  ],
  [
    'a linked proof of concept',
    { ...cvss(5), ...UNLIKELY, ...exploit('proof-of-concept') },
    4.5 + 5.4,
    'LOW',
  ],
  [
    'one in a repository',
    { ...cvss(10), ...UNLIKELY, ...exploit('proof-of-concept', true) },
    18 + 14.4,
    'HIGH',
  ],
  [
    'a vendor with one KEV entry',
    { ...cvss(10), ...UNLIKELY, trackRecord: { product: 0, vendor: 1 } },
    18 + 3,
    'MEDIUM',
  ],
  ['an EPSS below the floor', { ...cvss(5), ...epss(0) }, 4.5, 'LOW'],
])('%s', (_, evidence, score, level) => {
  expect(prioritise(evidence, TODAY)).toMatchObject({
    score: expect.closeTo(score, 2),
    level,
    provisional: false,
  });
});

test.each([
  ['nothing', {}, ['likelihood', 'impact']],
  ['no EPSS', cvss(1), ['likelihood']],
  ['no CVSS', UNLIKELY, ['impact']],
])('with %s known, the level is provisional and never LOW', (_, evidence, unknown) => {
  const { score, level, provisional, factors } = prioritise(evidence, TODAY);
  expect(score).toBeLessThan(20);
  expect([level, provisional]).toEqual(['MEDIUM', true]);
  expect(factors.filter(({ known }) => !known).map(({ name }) => name)).toEqual(unknown);
});

test('the reasoning says whether exploitation is known', () => {
  expect(prioritise(kev(3), TODAY).reasoning[0]).toContain(`catalogue on ${daysAgo(3)}`);
  expect(prioritise(WORST, TODAY).reasoning.at(-1)).toBe('No loaded source reports exploitation.');
});
