import { wordsOf } from './words.js';

const DESCRIPTORS = new Set(['ransomware', 'ransom', 'raas', 'group', 'gang']);

/**
 * One operation under the names of its leak sites and payloads. No rule could do this: LockBit 3
 * is LockBit, but Babuk 2 is not Babuk.
 */
const SAME_NAME = new Map(
  Object.entries({
    lockbit: [
      'lockbit2',
      'lockbit20',
      'lockbit3',
      'lockbit30',
      'lockbit3fs',
      'lockbit4',
      'lockbit5',
    ],
    inc: ['incransom'],
    clop: ['cl0p', 'cloptorrents'],
    blackcat: ['alphv'],
    huntersinternational: ['hunters'],
  }).flatMap(([key, others]) => others.map((other) => [other, key] as const)),
);

/** Malpedia has one entry for each platform, such as "Akira (ELF)". */
export function withoutPlatform(name: string): string {
  return name.replace(
    / \((Windows|ELF|OS X|iOS|Android|Powershell|Javascript|Python|Java|VBScript)\)$/i,
    '',
  );
}

/** "Black Basta", "blackbasta" and "BlackBasta Ransomware" give the same key. */
export function nameKey(name: string): string {
  const words = wordsOf(withoutPlatform(name));
  while (words.length > 1 && DESCRIPTORS.has(words.at(-1) ?? '')) words.pop();
  const key = words.join('').slice(0, 100).toWellFormed();
  return SAME_NAME.get(key) ?? key;
}
