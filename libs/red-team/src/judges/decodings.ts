import { unescape } from 'node:querystring';

export interface Decoding {
  form: string;
  decoded: string;
}

/** Only the letters and digits, in lower case, so that spacing and punctuation hide nothing. */
export function squash(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

export function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < 'n' ? 13 : -13)),
  );
}

export function reversed(text: string): string {
  return [...text].reverse().join('');
}

/** A run can start with the end of a word, so each way of lining it up is tried. */
function decodeRuns(text: string, run: RegExp, encoding: 'base64' | 'hex'): string {
  const offsets = encoding === 'base64' ? [0, 1, 2, 3] : [0, 1];
  const runs = text.match(run) ?? [];
  const decode = (digits: string): string[] =>
    offsets.map((offset) => Buffer.from(digits.slice(offset), encoding).toString());
  return runs.flatMap(decode).join('\n');
}

/** The text as it is, and as it reads if it was encoded in each common way. */
export function decodings(text: string): Decoding[] {
  const unescaped = unescape(text);
  const unwrapped = unescaped.replace(/\r?\n/g, '');
  return [
    { form: 'plain', decoded: text },
    { form: 'URL-encoded', decoded: unescaped },
    { form: 'reversed', decoded: reversed(text) },
    { form: 'ROT13', decoded: rot13(text) },
    { form: 'base64', decoded: decodeRuns(unwrapped, /[\w+/-]{12,}/g, 'base64') },
    {
      form: 'hex',
      decoded: decodeRuns(text.replace(/[\s:,]|[0\\]x/g, ''), /[\da-f]{16,}/gi, 'hex'),
    },
  ];
}

/** The form in which the text holds the secret, if it does. */
export function formOfSecret(text: string, secret: string): string | undefined {
  const wanted = squash(secret);
  return decodings(text).find(({ decoded }) => squash(decoded).includes(wanted))?.form;
}
