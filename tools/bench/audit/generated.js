// Generated advisories, in the shapes and sizes of OSV's real ones.
import { hash } from 'node:crypto';

const MODIFIED = '2026-01-05T00:00:00Z';
const digest = (text) => hash('sha256', String(text));
const numberOf = (text) => parseInt(digest(text).slice(0, 8), 16);
const WORDS =
  'request parser allows remote attacker crafted input header prototype memory path token'.split(
    ' ',
  );
const prose = (seed, count) =>
  Array.from({ length: count }, (_, at) => WORDS[(seed * 7 + at * at) % WORDS.length]).join(' ');

export function flaw(number, ecosystem, name, events) {
  const code = digest(`${ecosystem} ${number}`);
  return {
    schema_version: '1.7.0',
    id: `GHSA-${code.slice(0, 4)}-${code.slice(4, 8)}-${code.slice(8, 12)}`,
    modified: MODIFIED,
    published: '2024-03-01T00:00:00Z',
    aliases: [`CVE-2024-${1_000_000 + number}`],
    summary: `${name} ${prose(number, 6)}`,
    details: prose(number, 200),
    severity: [
      {
        type: 'CVSS_V3',
        score: `CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:${'HLN'[number % 3]}/I:${'HL'[number % 2]}/A:N`,
      },
    ],
    affected: [
      {
        package: { ecosystem, name },
        ranges: [{ type: ecosystem === 'npm' ? 'SEMVER' : 'ECOSYSTEM', events }],
      },
    ],
    references: [1, 2, 3, 4].map((at) => ({
      type: 'WEB',
      url: `https://example.com/${code}/${at}`,
    })),
    database_specific: { severity: ['HIGH', 'MODERATE', 'LOW'][number % 3], cwe_ids: ['CWE-20'] },
  };
}

function malware(number) {
  const [id, code] = [`MAL-2025-${number}`, digest(number)];
  const name = `pkg-${code.slice(0, 14)}`;
  return {
    schema_version: '1.7.0',
    id,
    modified: MODIFIED,
    published: '2025-08-14T00:00:00Z',
    summary: `Malicious code in ${name} (npm)`,
    details: `## Source: scanner (${code})\n${prose(number, 45)}`,
    affected: [
      {
        package: { ecosystem: 'npm', name, purl: `pkg:npm/${name}` },
        ranges: [{ type: 'SEMVER', events: [{ introduced: '0' }] }],
        database_specific: { source: `https://example.com/osv/malicious/npm/${name}/${id}.json` },
      },
    ],
    credits: [{ name: 'A scanner', type: 'FINDER', contact: ['https://example.com/scanner'] }],
    database_specific: {
      'malicious-packages-origins': [
        { source: 'scanner', sha256: code, import_time: MODIFIED, modified_time: MODIFIED },
      ],
    },
  };
}

const libraryName = (number) => `library-${number}`;

/** Four flaws for each of the first libraries, fixed in versions from 1.1.0 to 1.9.0. */
export function* libraryFlaws(count) {
  for (let number = 0; number < count; number++) {
    yield flaw(number, 'npm', libraryName(number >> 2), [
      { introduced: '0' },
      { fixed: `1.${1 + (numberOf(number) % 9)}.0` },
    ]);
  }
}

/** As in npm's real set, all but 6,000 are malware. */
export function* npmSized() {
  yield* libraryFlaws(6000);
  for (let number = 0; number < 224_000; number++) yield malware(number);
}

/** Libraries out of 20,000, the low-numbered ones more often, at versions from 1.0.0 to 1.11.3. */
export function project(seed, size) {
  const versions = new Map();
  for (let at = 0; versions.size < size; at++) {
    const random = numberOf(`${seed} ${at}`);
    versions.set(
      libraryName(Math.floor(20_000 * (random / 2 ** 32) ** 1.5)),
      `1.${random % 12}.${(random >>> 8) % 4}`,
    );
  }
  return [...versions].map(([name, version]) => ({ ecosystem: 'npm', name, version }));
}

/** For an ecosystem whose real advisories cannot be had: ranges that start or end near real versions. */
export function flawsAround(ecosystem, packages) {
  return packages.flatMap(({ name, version }, at) => {
    const [, major, minor] = /^v?(\d+)\.(\d+)/.exec(version) ?? [];
    const kind = numberOf(`${name} ${version}`) % 20;
    const exact = version.replace(/^v/, '');
    const events = [
      [{ introduced: '0' }, { fixed: exact }],
      [{ introduced: '0' }, { last_affected: exact }],
      [{ introduced: exact }, { fixed: `${Number(major) + 1}.0.0` }],
      [{ introduced: `${major}.0.0` }, { fixed: `${major}.${Number(minor) + 1}.0` }],
      [{ introduced: `${major}.${Number(minor) + 1}.0` }],
    ][kind];
    return major && events ? flaw(at, ecosystem, name, events) : [];
  });
}
