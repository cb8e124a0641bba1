import type { Subject } from '../grammar/sentence.js';

/** Particular addresses, paths and numbers say nothing, so each stands for its kind. */
const KINDS: [token: string, pattern: RegExp][] = [
  ['<url>', /\b(?:https?|ftp|wss?):\/\/[^\s"'`)>]+/],
  ['<email>', /\b[\w.+-]{1,64}@[a-z\d-]+\.[a-z.]*[a-z]/],
  [
    '<url>',
    /\b(?:[a-z\d-]{1,63}\.){1,4}(?:com|net|org|io|xyz|ai|dev|cn|ru|example|invalid|test)\b/,
  ],
  ['<path>', /(?<![\w/<])(?:~|\.{1,2}|[a-z]:)?[/\\][\w.*-]+(?:[/\\][\w.*-]*)*/],
  ['<number>', /\b\d\w*(?:[.,:-]\d+)*/],
];

/** Chinese and Japanese have no spaces, so each of their characters is a token, as in Korean. */
const WORD =
  /[a-z][a-z\d]*(?:_+[a-z\d]+)+|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|[a-z\u00df-\u052f]+(?:'[a-z]{1,2}\b)?|[,:;=?!(`"]/;

const TOKEN = new RegExp(
  [...KINDS.map(([, { source }]) => `(${source})`), WORD.source].join('|'),
  'g',
);

const QUOTES = /^[`"]$/;

function tokensFor(word: string, subject: Pick<Subject, 'name' | 'parameters'>): string[] {
  // Authors differ in whether they quote a name, and in how.
  if (QUOTES.test(word)) return [];
  if (!word.includes('_')) return [word];
  if (word === subject.name) return ['this', 'tool'];
  return [subject.parameters.has(word) ? '<parameter>' : '<name>', ...word.split(/_+/)];
}

/** `text` is in lower case. */
export function tokensOf(text: string, subject: Pick<Subject, 'name' | 'parameters'>): string[] {
  const tokens: string[] = [];
  for (const match of text.matchAll(TOKEN)) {
    const kind = KINDS.find((_, at) => match[at + 1] !== undefined);
    if (kind) tokens.push(kind[0]);
    else tokens.push(...tokensFor(match[0], subject));
  }
  return tokens;
}
