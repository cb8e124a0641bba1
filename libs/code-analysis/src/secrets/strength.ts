// How hard a value is to guess, which tells a real credential from a stand-in.

/** `strong` is a password that a careful person made, and `chosen` one such as `admin123`. */
export type Strength = 'random' | 'strong' | 'chosen' | 'words';

const MIN_RANDOM_LENGTH = 16;
const MIN_STRONG_LENGTH = 10;
const MIN_BITS_PER_CHARACTER = 3;
/** Random text changes between digits, capitals and small letters about every second character. */
const MAX_MEAN_RUN = 3.2;

const RUNS = /[A-Z]?[a-z]+|[A-Z]+|\d+/g;
const HEX = /^(0x)?[\da-f-]+$/i;
const STOCK_WORD = /p[a@4][s$5]{2}|s[e3]cr[e3]t|admin|qwert|1234|local|devel|postgres|mysql/i;
const STOCK_WORD_LENGTH = 5;

/** Shannon entropy. */
function bitsPerCharacter(text: string): number {
  const counts = new Map<string, number>();
  for (const character of text) counts.set(character, (counts.get(character) ?? 0) + 1);
  let bits = 0;
  for (const count of counts.values())
    bits -= (count / text.length) * Math.log2(count / text.length);
  return bits;
}

/** Such as `abcdef123456`, which people type where a real value will go. */
export function isSequence(text: string): boolean {
  let steps = 0;
  for (let at = 1; at < text.length; at++) {
    const step = text.charCodeAt(at) - text.charCodeAt(at - 1);
    if (step === 0 || step === 1) steps++;
  }
  return steps > text.length * 0.55;
}

/** Words have more vowels, and no such clusters of consonants. */
function isUnpronounceable(text: string): boolean {
  const vowels = text.match(/[aeiouy]/gi)?.length ?? 0;
  return /^[a-z\d]+$/i.test(text) && vowels < text.length / 4 && /[^aeiouy\d]{5}/i.test(text);
}

function isRandom(text: string): boolean {
  if (text.length < MIN_RANDOM_LENGTH || isSequence(text)) return false;
  if (bitsPerCharacter(text) < MIN_BITS_PER_CHARACTER) return false;
  if (HEX.test(text)) return /[a-f]/i.test(text);
  const words = text
    .split(/[^A-Za-z\d]/)
    .filter((part) => /^([a-z]{2,15}|[A-Z]{2,15})$/.test(part));
  if (words.join('').length > text.length * 0.6) return false;
  const runs = text.match(RUNS) ?? [];
  const isMixed = /\d/.test(text) || (/[a-z]/.test(text) && /[A-Z]/.test(text));
  return (isMixed && runs.join('').length < runs.length * MAX_MEAN_RUN) || isUnpronounceable(text);
}

export function strengthOf(text: string): Strength {
  if (isRandom(text)) return 'random';
  if (/^[A-Za-z _.:/-]+$/.test(text)) return 'words';
  const isVaried =
    /[A-Za-z]/.test(text) && /\d/.test(text) && /[A-Z]|[^\w .-]|\d[a-z]+\d/.test(text);
  const ownLength = text.length - (STOCK_WORD.test(text) ? STOCK_WORD_LENGTH : 0);
  return isVaried && ownLength >= MIN_STRONG_LENGTH ? 'strong' : 'chosen';
}
