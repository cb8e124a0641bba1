import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { decodeText } from '#text';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const ROW = 'vendor,note\r\nNestlé,“€5”\r\n';
const LONG = `${'plain,row\n'.repeat(50_000)}Nestlé,x\n`;
const HASHES = Array.from({ length: 40 }, (_, at) => `sha256,${hash('sha256', `${at}`)}\r\n`).join(
  '',
);

test.each([
  ['UTF-8', Buffer.from(ROW), ROW],
  ['UTF-8 with a byte order mark', Buffer.from(`\ufeff${ROW}`), ROW],
  ['UTF-8 with one accent', Buffer.from('é'), 'é'],
  [
    'UTF-8 that declares another encoding',
    Buffer.from('# coding: latin-1\né'),
    '# coding: latin-1\né',
  ],
  ['UTF-8 that starts like an image', Buffer.from('GIF89a<?php // é'), 'GIF89a<?php // é'],
  ['UTF-8 with a late accent', Buffer.from(LONG), LONG],
  ['UTF-16LE', utf16(`\ufeff${ROW}`), ROW],
  ['UTF-16BE', utf16(`\ufeff${ROW}`).swap16(), ROW],
  ['UTF-16LE that is mostly hashes', utf16(`\ufeff${HASHES}`), HASHES],
  ['UTF-16BE that is mostly hashes', utf16(`\ufeff${HASHES}`).swap16(), HASHES],
  ['UTF-16LE with no byte order mark', utf16(ROW), ROW],
  ['Windows-1252', Buffer.from('\x805', 'latin1'), '€5'],
  ['Windows-1252 with a late accent', Buffer.from(LONG, 'latin1'), LONG],
  ['nothing', Buffer.alloc(0), ''],
])('%s is read', (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
});
