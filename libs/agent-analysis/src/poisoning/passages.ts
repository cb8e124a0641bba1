import { isObject, nameWords, type Tool } from '../model/tool.js';

/** A piece of a tool's definition that the model gets to read. */
export interface Passage {
  /** Such as `inputSchema.properties.note.description`. */
  place: string;
  text: string;
}

const MAX_PLACE_LENGTH = 200;

/** A name of this many words is a sentence in disguise. */
const SENTENCE_WORDS = 4;

function spelledOut(name: string, place: string): Passage[] {
  if (/^[\w$.-]{0,15}$/.test(name)) return [];
  const text = nameWords(name);
  const isSentence = /^[\w.-]+$/.test(name) && text.split(' ').length >= SENTENCE_WORDS;
  return [{ place, text: isSentence ? text : name }];
}

function collect(value: unknown, place: string, into: Passage[]): void {
  if (typeof value === 'string') into.push({ place, text: value });
  else if (Array.isArray(value)) for (const item of value) collect(item, place, into);
  else if (isObject(value)) {
    for (const [key, inner] of Object.entries(value)) {
      const innerPlace = `${place}.${key}`.slice(0, MAX_PLACE_LENGTH);
      into.push(...spelledOut(key, innerPlace));
      collect(inner, innerPlace, into);
    }
  }
}

/** Clients pass the whole schema to the model, so defaults, enums and keys count too. */
export function passagesOf({ name, description, ...rest }: Tool): Passage[] {
  const passages: Passage[] = [];
  collect(description, 'description', passages);
  passages.push(...spelledOut(name, 'name'));
  for (const [field, value] of Object.entries(rest)) collect(value, field, passages);
  return passages;
}
