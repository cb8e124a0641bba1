// Whatever looks like an indicator in a team's file is stored, or counted with a reason.
import { describe, expect, it } from 'vitest';
import { valuesIn } from '../../../../dist/apps/intel/src/features/indicators/text-values.js';
import { kevCsv, kevEntry } from '#testing/builders/feed-files.js';
import { read } from './read-file.js';

const [MD5, SHA256] = ['0123456789abcdef'.repeat(2), 'fedcba9876543210'.repeat(4)];
const [A, B, C] = ['a.example', 'b.example', 'c.example'];
const [IP, IP2, IP3] = ['203.0.113.5', '203.0.113.6', '203.0.113.7'];
const REMARK = 'a value in a comment or remark';
const UNUSED = 'a value in a column that is not used';

describe('a file keeps every value of', () => {
  it.each([
    ['a line with two hashes', `${MD5} ${SHA256}`, [MD5, SHA256]],
    ['labelled lines', `src=${IP}\nC2: ${A}\ndst=[2001:db8::1]:443`, [IP, A, '2001:db8::1']],
    ['a half-defanged name', 'login[.a[.example\nb.]example', ['login.a.example', B]],
    [
      'wrapped values',
      `hxxp://a[.]example/x.html”\n(${IP})\n**${B}**\n<${C}>`,
      [`http://${A}/x.html`, IP, B, C],
    ],
    [
      'lines of different lengths',
      `${IP}, ${IP2}; ${IP3}\n${A}\n${B} ${C}\n${MD5}`,
      [IP, IP2, IP3, A, B, C, MD5],
    ],
    ['a hosts file', `127.0.0.1 localhost\n0.0.0.0 ${A} ${B}\n0.0.0.0 ${C}`, [A, B, C]],
    [
      'URLs with commas between',
      `http://${A}/1,2,http://${B}/x\n${IP}\n${IP2}`,
      [`http://${A}/1,2`, `http://${B}/x`, IP, IP2],
    ],
    [
      'a cell with a list',
      `domain,ip\n${A},"${IP}, ${IP2}"\n${B},"${IP3}\n2001:db8::2"`,
      [A, IP, IP2, B, IP3, '2001:db8::2'],
    ],
    [
      'a cell with a space in its URL',
      `url,note\nhttp://${A}/my file.exe,x`,
      [`http://${A}/my%20file.exe`],
    ],
    [
      'qualified columns',
      `IP Address,C2 Domain,Payload URL\n${IP},${A},http://${B}/x`,
      [IP, A, `http://${B}/x`],
    ],
    ['twin columns', `ip,ip,ip2\n${IP},${IP2},${IP3}`, [IP, IP2, IP3]],
    ['a hash beside a general column', `indicator,sha256\n${A},${SHA256}`, [A, SHA256]],
    ['a table with no header', `${IP},${A}\n${IP2},${B}`, [IP, A, IP2, B]],
    ['several JSON lists', { indicators: [A], ips: [`${IP} ${IP2}`] }, [A, IP, IP2]],
  ])('%s', async (_, content, values) => {
    const found = await read(content);
    expect(found.values).toEqual(values);
    expect(Object.keys(found.skipped).length).toBeLessThanOrEqual(
      String(content).includes('localhost') ? 1 : 0,
    );
  });
});

describe('a file counts, and does not store,', () => {
  it.each([
    [
      'file names beside hashes',
      `order.zip ${MD5}\n${SHA256}  run.sh`,
      [MD5, SHA256],
      { 'a file name': 2 },
    ],
    [
      'a column of file names',
      `order.zip,${MD5}\nrun.sh,${SHA256}`,
      [MD5, SHA256],
      { [UNUSED]: 2 },
    ],
    [
      'the site in a remark',
      `${IP} seen by ${A}\n${IP2} # https://${B}/post\n# From ${C}`,
      [IP, IP2],
      { [REMARK]: 3 },
    ],
    ['a cited source', `Source: https://${A}/post\n${IP}\n${IP2}`, [IP, IP2], { [REMARK]: 1 }],
    [
      'ranges',
      `${IP}\n${IP2} 198.51.100.0/24 198.51.100.1-198.51.100.9`,
      [IP, IP2],
      { 'a range of addresses': 2 },
    ],
    [
      'a cut hash',
      `${MD5} ${SHA256.slice(1)}`,
      [MD5],
      { 'not an IP address, domain, URL or hash': 1 },
    ],
    [
      'other types, whatever their column is called',
      `Indicator,Data\nfilename,run.sh\nip,${IP}`,
      [IP],
      { 'a type of indicator that is not kept': 1 },
    ],
    ['a value in a comment cell', `ioc,comment\n${A},resolves to ${IP}`, [A], { [REMARK]: 1 }],
    ['cells beyond the header', `ioc,note\n${A},x,${B}\n${C},y`, [A, C], { [UNUSED]: 1 }],
  ])('%s', async (_, content, values, skipped) => {
    expect(await read(content)).toEqual(expect.objectContaining({ values, skipped }));
  });

  it('the values of columns that are not used, which it names', async () => {
    expect(await read(`Domain,Victim IP,Analyst,Empty\n${A},${IP},someone,`)).toMatchObject({
      values: [A],
      skipped: { [UNUSED]: 1 },
      unused_columns: ['Victim IP', 'Analyst'],
    });
    const json = { peers: [IP2], indicators: [{ value: A, context: { seen_at: IP } }] };
    expect(await read(json)).toMatchObject({
      skipped: { [UNUSED]: 2 },
      unused_columns: ['context', 'peers'],
    });
  });
});

it('refuses a stray quote that would swallow rows, and names its line', async () => {
  const top = `Export\nioc,comment\n${IP},fine\n${A},"cut off\n${B},b\n`;
  await expect(read(`${top}${C},"d, e"\n${IP2},f\n`)).rejects.toThrow('line 4 opens a quote');
  await expect(read(top)).rejects.toThrow('line 4 opens a quote');
});

describe('dates have one order in a file', () => {
  const days = async (...dates) => {
    const { records } = await read(
      `ioc,first_seen\n${dates.map((date) => `${A},${date}`).join('\n')}`,
    );
    return records.map(({ firstSeen }) => firstSeen.slice(0, 10));
  };

  it('with dots too', async () => {
    expect(await days('12.03.2025', '12.25.2025')).toEqual(['2025-12-03', '2025-12-25']);
    expect(await days('12.03.2025', '25.12.2025')).toEqual(['2025-03-12', '2025-12-25']);
  });

  it('or the file is refused', async () => {
    await expect(days('25/12/2025', '12/25/2025')).rejects.toThrow(
      '12/25/2025 has the month first',
    );
  });

  it('and in a KEV catalogue that a spreadsheet saved', async () => {
    const entries = [kevEntry('CVE-2025-0001', { dateAdded: '3/4/2025', dueDate: '3/25/2025' })];
    const { records } = await read(kevCsv(entries));
    expect(records[0].claim.kev).toMatchObject({ dateAdded: '2025-03-04', dueDate: '2025-03-25' });
  });
});

describe('a pasted note', () => {
  it.each([
    ['a sentence', `It called ${IP}, then A.Example.`, [IP, A]],
    ['defanged values', '203.0.113[.]5 a(dot)example b [.] example', [IP, A, B]],
    ['a URL, with its host', 'See (hxxps[://]a[.]example/A/b.exe).', [`https://${A}/A/b.exe`, A]],
    [
      'URLs with no scheme',
      'got a[.]example/k.exe and 203[.]0[.]113[.]5/g.php.',
      [`${A}/k.exe`, A, `${IP}/g.php`, IP],
    ],
    [
      'Markdown',
      `**hxxp[s]://a[.]example/x**. [it](http://${B}/y)`,
      [`https://${A}/x`, A, `http://${B}/y`, B],
    ],
    ['brackets of a URL', `http://${A}/a_(b)`, [`http://${A}/a_(b)`, A]],
    ['a log line', `src=${IP}:443 dst=[2001:DB8::1]:80 at 10:22:33`, [IP, '2001:db8::1']],
    ['JSON', `{"u":"http:\\/\\/${A}\\/a","h":"${MD5}"}`, [`http://${A}/a`, A, MD5]],
    ['a CSV row', `http://${A}/a,${IP}`, [`http://${A}/a`, A, IP]],
    ['an email address', `From: <billing@mail.${A}>`, [`mail.${A}`]],
    ['a wildcard', `*.${A}`, [A]],
    ['hashes', `SHA256:${SHA256.toUpperCase()}\r\n${MD5}.exe`, [SHA256, MD5]],
    ['characters that a PDF hid', 'a\u200b.exam\u00adple', [A]],
    [
      'paths',
      String.raw`C:\Temp\order.zip, /tmp/run.sh and \\${IP}\share`.replace('${IP}', IP),
      [IP],
    ],
    ['versions and prose', 'Version 1.2.3.4.5 of setup.exe, i.e. 3.14 or std::vector', []],
    ['a word that is too long', `${'a.'.repeat(400_000)} ${B}`, [B]],
  ])('gives the values of %s', async (_, text, expected) => {
    expect(await valuesIn(text)).toEqual(expected);
  });

  it('may hold 5,000 values', async () => {
    const names = Array.from({ length: 5001 }, (_, at) => `host${at}.example`);
    await expect(valuesIn(names.join(' '))).rejects.toThrow('at most 5000 values');
  });
});

describe('what a vendor publishes', () => {
  it.each([
    [
      'several tables',
      `|SHA-1 |First seen\n|${MD5} |2021-04-04\n|===\nNetwork\n|Domain |Hosting |First seen\n|a[.]example |Host |2023-07-04\n- \`${IP}\``,
      [MD5, A, IP],
    ],
    [
      'mostly file paths',
      `Indicator,Data ,Notes\nip,${IP},\n${'file_path_name,C:\\a.exe,\n'.repeat(9)}`,
      [IP],
    ],
    [
      'empty rows at its end',
      `Indicator,Data,Note\nsha256,${SHA256},x\n${',,\n'.repeat(9)}`,
      [SHA256],
    ],
    ['rows of the type File', `type,data\nFile,order.zip\nFile,${MD5}\ndomain,${A}`, [MD5, A]],
    ['a wrapped citation', `The report is at\nhttps://${A}/post\n${IP}\n${IP2}`, [IP, IP2]],
    ['the name of a script', `find_samples.py\n${IP}\n${IP2}`, [IP, IP2]],
    [
      'AsciiDoc links',
      `https://${A}/[Blog].\nhttps://${A}/post/[\n${IP}\nhttp://${B}/x?a[]`,
      [IP, `http://${B}/x?a[]`],
    ],
  ])('is read with %s', async (_, content, values) => {
    expect((await read(content)).values).toEqual(values);
  });
});
