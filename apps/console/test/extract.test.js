import { expect, test } from 'vitest';
import { extractCandidates } from '../src/indicators/extract.ts';

const MD5 = '0123456789abcdef'.repeat(2);
const SHA256 = MD5.repeat(2);

test.each([
  ['a sentence', 'It called 203.0.113.5, then Evil.Example.', ['203.0.113.5', 'evil.example']],
  [
    'defanged values',
    '203.0.113[.]5 evil(dot)example a [.] example',
    ['203.0.113.5', 'evil.example', 'a.example'],
  ],
  [
    'a URL, with its host',
    'See (hxxps[://]evil[.]example/A/b.exe).',
    ['https://evil.example/A/b.exe', 'evil.example'],
  ],
  [
    'brackets that belong to a URL',
    'http://evil.example/a_(b)',
    ['http://evil.example/a_(b)', 'evil.example'],
  ],
  [
    'a log line',
    'src=203.0.113.5:443 dst=[2001:DB8::1]:80 at 10:22:33',
    ['203.0.113.5', '2001:db8::1'],
  ],
  [
    'JSON',
    `{"u":"http:\\/\\/evil.example\\/a","h":"${MD5}"}`,
    ['http://evil.example/a', 'evil.example', MD5],
  ],
  [
    'a CSV row',
    'http://evil.example/a,203.0.113.5',
    ['http://evil.example/a,203.0.113.5', 'http://evil.example/a', '203.0.113.5', 'evil.example'],
  ],
  ['an email address', 'From: <billing@mail.evil.example>', ['mail.evil.example']],
  ['a wildcard', '*.evil.example', ['evil.example']],
  ['hashes, whole', `SHA256:${SHA256.toUpperCase()}\r\n${MD5}abc`, [SHA256]],
  ['a character that a PDF hid', 'ev\u200bil.exam\u00adple', ['evil.example']],
  ['a repeat', 'evil.example EVIL[.]example', ['evil.example']],
  ['versions and prose', 'Version 1.2.3.4.5 of it, i.e. 3.14 or std::vector', []],
])('reads %s', (_, text, expected) => {
  expect(extractCandidates(text)).toEqual(expected);
});

test('skips a word that is too long to be an indicator', () => {
  expect(extractCandidates(`${'a.'.repeat(400_000)} evil.example`)).toEqual(['evil.example']);
});
