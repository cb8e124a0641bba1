import { invalidField, MAX_VALUES_IN_TEXT } from '#contracts';
import { inSlices } from '#platform';
import { type Mention, mentionsIn } from '../../records/extract-indicators.js';

/** A line, or a piece of a very long one that ends at a space. */
const PIECE = /[^\n]{1,8192}(?=\s|$)|[^\n]{1,8192}/g;

/** In a note, the host of a URL and the domain of an email address are worth a look too. */
function worthLookingUp({ kind, text, observable }: Mention): string[] {
  if (kind === 'email') return [text.slice(text.indexOf('@') + 1).toLowerCase()];
  if (!observable) return kind === 'file name' ? [] : [text];
  if (observable.type !== 'url') return [observable.value];
  return [text, new URL(observable.value).hostname.replace(/^\[|\]$/g, '')];
}

/** Each once, in the order of the text. */
export async function valuesIn(text: string): Promise<string[]> {
  const values = new Set<string>();
  for await (const [piece] of inSlices(text.matchAll(PIECE))) {
    for (const value of mentionsIn(piece).flatMap(worthLookingUp)) values.add(value);
    if (values.size > MAX_VALUES_IN_TEXT) {
      throw invalidField('text', `must hold at most ${MAX_VALUES_IN_TEXT} values`);
    }
  }
  return [...values];
}
