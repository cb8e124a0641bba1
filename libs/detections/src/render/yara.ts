import { type Artefact, MAX_ARTEFACT_KB } from '../heuristics/web-shells.js';
import type { Heading } from '../model/detection.js';
import { oneLine } from './text.js';

export interface FileHash {
  type: 'md5' | 'sha1' | 'sha256';
  value: string;
}

export const HASH_IMPORT = 'import "hash"\n\n';

/** Anything but printable ASCII goes in by its bytes. */
function yaraString(text: string): string {
  const bytes = [...new TextEncoder().encode(text)].map((byte) => {
    const sign = String.fromCharCode(byte);
    if (sign === '"' || sign === '\\') return `\\${sign}`;
    return byte >= 0x20 && byte < 0x7f ? sign : `\\x${byte.toString(16).padStart(2, '0')}`;
  });
  return `"${bytes.join('')}"`;
}

function rule(heading: Heading, strings: string[], condition: string): string {
  const meta = { id: heading.uuid, title: heading.title, description: heading.description };
  return [
    `rule ${heading.name.replace(/\W/g, '_')}`,
    '{',
    '    meta:',
    ...Object.entries(meta).map(([name, text]) => `        ${name} = ${yaraString(oneLine(text))}`),
    ...(strings.length > 0 ? ['    strings:', ...strings.map((line) => `        ${line}`)] : []),
    '    condition:',
    `        ${condition}`,
    '}',
    '',
  ].join('\n');
}

export function artefactToYara({ opening, groups }: Artefact, heading: Heading): string {
  const declare = (name: string, signs: string[]): string[] =>
    signs.map((sign, index) => `$${name}_${index + 1} = ${yaraString(sign)} nocase`);
  const strings = [
    ...declare('opening', opening),
    ...groups.flatMap((signs, index) => declare(`sign${index + 1}`, signs)),
  ];
  const condition = [
    `filesize < ${MAX_ARTEFACT_KB}KB`,
    'for any of ($opening_*) : ($ in (0..1024))',
    ...groups.map((_, index) => `any of ($sign${index + 1}_*)`),
  ];
  return rule(heading, strings, condition.join(' and '));
}

export function hashesToYara(hashes: FileHash[], heading: Heading): string {
  const tests = hashes.map(
    ({ type, value }) => `hash.${type}(0, filesize) == ${yaraString(value.toLowerCase())}`,
  );
  return HASH_IMPORT + rule(heading, [], tests.join(' or\n        '));
}
