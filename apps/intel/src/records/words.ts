// Text is split into words here, for the index and for queries alike. Postgres would keep
// "org.apache.log4j" as one word, and would read a user's punctuation as query syntax.
import type { Product } from '#contracts';

/** Longer runs are hashes and encoded data. Postgres refuses a word of over 2 KB. */
const MAX_WORD_LENGTH = 64;
const MAX_KEY_LENGTH = 200;

/** In lower case and without accents. */
export function wordsOf(text: string): string[] {
  const isAscii = !/[^\s -~]/.test(text);
  const plain = isAscii ? text : text.normalize('NFKD').replace(/\p{M}/gu, '');
  const words = plain.toLowerCase().match(isAscii ? /[a-z0-9]+/g : /[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) =>
    word.length > MAX_WORD_LENGTH ? word.slice(0, MAX_WORD_LENGTH).toWellFormed() : word,
  );
}

/** A name with a version on its end is also indexed without it, so "log4j" finds "Log4j2". */
export function indexedWords(text: string): Set<string> {
  const words = new Set(wordsOf(text));
  for (const word of words) {
    const endsInDigit = word.charAt(word.length - 1) <= '9';
    const name = endsInDigit && /^(.{2,}[a-z])\d{1,2}$/.exec(word)?.[1];
    if (name) words.add(name);
  }
  return words;
}

/** "Palo Alto Networks" and CPE's "paloaltonetworks" give the same key. */
export function vendorKey(vendor: string): string {
  return wordsOf(vendor).join('').slice(0, MAX_KEY_LENGTH).toWellFormed();
}

/** Each word ends in an underscore, so that a key which starts with another has its whole words. */
export function productKey(product: string): string {
  return `${wordsOf(product).join('_').slice(0, MAX_KEY_LENGTH).toWellFormed()}_`;
}

/** Vendors and products go into the same index as words, under marks that no word can have. */
export function productTags(products: Product[]): string[] {
  const tags = products.flatMap(({ vendor, product }) => [
    ...(vendor ? [vendorTag(vendor)] : []),
    productTag(product),
  ]);
  return [...new Set(tags)];
}

function vendorTag(vendor: string): string {
  return `@v:${vendorKey(vendor)}`;
}

function productTag(product: string): string {
  return `@p:${productKey(product)}`;
}

/** Matches any of these vendor keys. With none, it matches nothing. */
export function vendorQuery(keys: string[]): string {
  return `(${keys.map((key) => `'@v:${key}'`).join(' | ') || "'@'"})`;
}

/** Matches any of these product keys. "Windows" matches "Windows 10", unless it is among the `whole`. */
export function productQuery(keys: string[], whole: string[] = []): string {
  const terms = [...keys.map((key) => `'@p:${key}':*`), ...whole.map((key) => `'@p:${key}'`)];
  return `(${terms.join(' | ')})`;
}
