import { describe, expect, it } from 'vitest';
import { observablesIn } from '../../../../dist/apps/intel/src/feeds/stix/pattern.js';
import { readObservable } from '../../../../dist/apps/intel/src/records/observable.js';
import { WarningLists } from '../../../../dist/apps/intel/src/store/policy/warning-lists.js';
import { mispEvent, sha256, stixIndicator } from '#testing/builders/indicator-files.js';
import { read } from './read-file.js';

const MD5 = 'a'.repeat(32);

describe('one value', () => {
  it.each([
    ['hXXps[://]Evil[.]example/A?b=1', 'url', 'https://evil.example/A?b=1'],
    ['evil(dot)example/path', 'url', 'http://evil.example/path'],
    ['"EVIL.example."', 'domain', 'evil.example'],
    ['bücher.example', 'domain', 'xn--bcher-kva.example'],
    ['203.000.113.005:8080', 'ip', '203.0.113.5'],
    ['203.0.113.5/32', 'ip', '203.0.113.5'],
    ['[2001:DB8:0::1]:443', 'ip', '2001:db8::1'],
    ['::ffff:203.0.113.5', 'ip', '203.0.113.5'],
    [MD5.toUpperCase(), 'md5', MD5],
  ])('reads %s', (text, type, value) => {
    expect(readObservable(text)).toMatchObject({ type, value });
  });

  it.each([
    'setup.exe',
    '203.0.113.0/24',
    '999.1.1.1',
    '1.2.3',
    'me@evil.example',
    'a b.example',
    'a\0.example',
    '',
  ])('refuses %j', (text) => {
    expect(readObservable(text)).toBeNull();
  });
});

describe("a team's file", () => {
  const [A, B] = ['evil.example', '203.0.113.5'];

  it.each(['red', 'TLP:RED', 'TLP: Red', 'TLP RED', 'tlp-red', 'TLP_RED'])(
    'keeps the marking %s',
    async (tlp) => {
      const { records } = await read(`ioc,tlp\n${A},${tlp}\n${B},clear\n`);
      expect(records.map((record) => record.tlp)).toEqual(['red', undefined]);
    },
  );

  it.each([
    ['a list with comments', `# Bad things\n${A} # phishing\n\n; note\n203[.]0[.]113[.]5`],
    ['a list under a title', `Seen this week\r\n- ${A}\r\n- ${B}\r\n`],
    ['a hosts file', `0.0.0.0 ${A}\n0.0.0.0\t${B}\n`],
    ['one line', `${A}, ${B}\n`],
    ['no header', `${A},phishing,https://blog.example/1\n${B},c2,https://blog.example/2\n`],
    ['an unknown header', `Adresse;Kommentar\n${A};a, b\n${B};c\n`],
    [
      'a title above the header',
      `IOC export\n\nType;Indicator;URL\ndomain;${A};https://blog.example/1\nip;${B};\n`,
    ],
    ['a column for each type', `Domain\tIP Address\n${A}\t\n\t${B}\n`],
    ['a commented header with CRLF', `# Export\r\n#\r\n# ioc,note\r\n${A},x\r\n${B},y\r\n`],
    ['UTF-16', Buffer.from(`\ufeffioc,note\r\n${A},"two\r\nlines"\r\n${B},é\r\n`, 'utf16le')],
    ['JSON strings', [A, B]],
    ['JSON objects under a key', { count: 2, indicators: [{ Indicator: A }, { value: B }] }],
    ['JSON lists by type', { domains: [A], ips: [B] }],
    ['JSON lines', `{"ioc":"${A}"}\n{"ioc":"${B}"}\n`],
    ['a MISP composite', mispEvent([{ type: 'domain|ip', value: `${A}|${B}`, to_ids: '1' }])],
    [
      'STIX',
      { objects: [stixIndicator(1, `[domain-name:value='${A}' OR ipv4-addr:value IN ('${B}')]`)] },
    ],
  ])('reads %s', async (_, content) => {
    expect((await read(content)).values).toEqual([A, B]);
  });

  it('keeps a URL with a comma whole', async () => {
    const urls = ['http://a.example/x?ids=1,2', 'http://b.example/', 'http://c.example/'];
    expect((await read(urls.join('\n'))).values).toEqual(urls);
  });

  it('takes no file name for a domain', async () => {
    const { values, skipped } = await read(`type,value\nfilename,invoice.zip\nmd5,${MD5}\n`);
    expect([values, Object.values(skipped)]).toEqual([[MD5], [1]]);
  });

  it.each([
    ['2026-03-04 10:00:00 UTC', '2026-03-04T10:00:00.000Z'],
    ['04.03.2026', '2026-03-04T00:00:00.000Z'],
    ['3/25/26 1:05 PM', '2026-03-25T13:05:00.000Z'],
    ['4 Mar 2026', '2026-03-04T00:00:00.000Z'],
    ['46085.5', '2026-03-04T12:00:00.000Z'],
    ['1772618400', '2026-03-04T10:00:00.000Z'],
  ])('reads the date %s', async (date, time) => {
    expect((await read(`ioc,First Seen\n${A},${date}\n`)).records[0].firstSeen).toBe(time);
  });

  it('learns the order of day and month from another row, and never guesses it', async () => {
    const table = `ioc,date\n${A},03/04/2026\n`;
    expect((await read(`${table}${B},25/04/2026\n`)).records[0].firstSeen).toMatch(/^2026-04-03/);
    await expect(read(table)).rejects.toThrow(/03\/04\/2026 could have the day or the month first/);
  });

  it.each([
    [
      'a table with a column of links',
      'id,title,author,kind,os,port,source_url\n1,a,b,c,d,e,https://blog.example/1\n',
    ],
    [
      'prose',
      'Terms of use\nSee the site at\nhttps://blog.example/\nfor all\nof the\nfurther\nterms.\n',
    ],
    ['a package.json', { name: 'x', repository: { url: 'https://code.example/x' } }],
  ])('does not take %s for indicators', async (_, content) => {
    expect((await read(content)).format).toBeUndefined();
  });
});

describe('a STIX pattern', () => {
  it.each([
    ["[domain-name:value = 'github.com' AND url:value = 'https://github.com/x']"],
    ["[domain-name:value != 'good.example']"],
    ["[domain-name:value LIKE '%.example']"],
    ["[file:name = 'domain-name:value = \\'a.example\\'']"],
  ])('gives no value for %s', (pattern) => {
    expect(() => observablesIn(pattern)).toThrow();
  });

  it('gives a hash whatever else is asked, and an address with its port', () => {
    expect(observablesIn(`[file:name = 'a' AND file:hashes.'MD5' = '${MD5}']`)).toEqual([
      { type: 'md5', value: MD5 },
    ]);
    expect(
      observablesIn(
        "[network-traffic:dst_ref.value = '203.0.113.5' AND network-traffic:dst_port = 53]",
      ),
    ).toEqual([{ type: 'ip', value: '203.0.113.5', port: 53 }]);
  });
});

describe('warning lists', () => {
  const warnings = new WarningLists([
    { name: 'top', match: 'hostname', entries: ['github.com', 'duckdns.org', 'pages.example'] },
    { name: 'hosting', match: 'hostname', entries: ['.pages.example'] },
    { name: 'cloud', match: 'cidr', entries: ['198.51.100.0/25', '2001:db8::/48'] },
  ]);

  it.each([
    ['gist.github.com', true],
    ['https://github.com/', true],
    ['https://github.com/x/bad.exe', false],
    ['notgithub.com', false],
    ['evil.duckdns.org', false],
    ['evil.pages.example', false],
    ['198.51.100.127', true],
    ['198.51.100.128', false],
    ['2001:db8::9', true],
    [sha256(''), true],
  ])('withhold %s: %s', (text, isListed) => {
    expect(warnings.listing(readObservable(text)) !== undefined).toBe(isListed);
  });
});

describe("publishers' formats", () => {
  const quoted = (...cells) => cells.map((cell) => `"${cell}"`).join(', ');

  it.each([
    [
      'ThreatFox',
      `# ${quoted('first_seen_utc', 'ioc_id', 'ioc_value', 'ioc_type', 'malware_printable', 'tags').replaceAll(' ', '')}\n${quoted('2026-01-01 00:00:00', 7, '203.0.113.5:80', 'ip:port', 'Wren', 'a,b')}\n# Number of entries: 1`,
      [{ value: '203.0.113.5', links: [{ name: 'Wren' }], tags: ['a', 'b'] }],
    ],
    [
      'MalwareBazaar',
      `# "first_seen_utc","sha256_hash","md5_hash","sha1_hash","signature"\n${quoted('2026-01-01 00:00:00', sha256('x'), MD5, 'b'.repeat(40), 'n/a')}\n`,
      [{ type: 'sha256', links: [] }, { type: 'sha1' }, { type: 'md5' }],
    ],
    [
      'Feodo Tracker',
      [
        {
          ip_address: '203.0.113.5',
          port: 443,
          hostname: 'isp.example',
          first_seen: '2026-01-01 10:00:00',
          last_online: '2026-01-09',
        },
      ],
      [{ value: '203.0.113.5', ports: [443], lastSeen: '2026-01-09T00:00:00.000Z' }],
    ],
    [
      'Metasploit',
      {
        'exploit_a/b': {
          fullname: 'exploit/a/b',
          references: ['CVE-2024-0001', 'URL-https://x.example/CVE-2024-0002'],
        },
      },
      [{ cveId: 'CVE-2024-0001', claim: { exploit: 'weaponised' } }],
    ],
    [
      'nuclei',
      '{"ID":"CVE-2024-0001","Info":{},"file_path":"http/cves/a.yaml"}\n',
      [{ cveId: 'CVE-2024-0001' }],
    ],
    [
      'PoC-in-GitHub',
      [{ id: 1, html_url: 'https://code.example/poc' }],
      [{ cveId: 'CVE-2024-0009', claim: { exploit: 'proof-of-concept' } }],
    ],
    [
      'MITRE ATLAS',
      'tactics:\n  AML.TA0002: {id: AML.TA0002}\ntechniques:\n  AML.T0054: {id: AML.T0054, name: LLM Jailbreak, created-date: 2023-10-25}\ncase-studies:\n  AML.CS0001: {id: AML.CS0001, name: A case, date: 2024-01-01, type: Incident}\nrelationships:\n  AML.CS0001: {employs: [{target: AML.T0054}]}\n',
      [{ id: 'AML.T0054' }, { body: { type: 'prompt_attack', severity: 'HIGH' } }],
    ],
  ])('reads %s', async (format, content, records) => {
    expect(await read(content, 'CVE-2024-0009.json')).toMatchObject({ format, records });
  });

  it('refuses an export that has fewer rows than it states', async () => {
    const cut =
      '"first_seen_utc","dst_ip","dst_port"\n"2026-01-01 00:00:00","203.0.113.5","80"\n# END 2 entries';
    await expect(read(cut)).rejects.toThrow(/1 of the 2 entries/);
  });
});
