import type { Language } from '../languages/languages.js';
import type { Code } from './unit.js';

/** A piece of code, and where in its file it stands. Its text may differ a little from the file's. */
export interface Excerpt {
  text: string;
  offset: number;
  length: number;
}

/** One program made of the pieces, whose findings point into the file. */
export function joinExcerpts(excerpts: Excerpt[], language: Language): Code {
  let length = 0;
  const starts = excerpts.map(({ text }) => (length += text.length) - text.length);
  const offsetInFile = (offset: number): number => {
    const index = starts.findLastIndex((start) => start <= offset);
    const excerpt = excerpts[index];
    return excerpt ? excerpt.offset + Math.min(offset - (starts[index] ?? 0), excerpt.length) : 0;
  };
  return { text: excerpts.map(({ text }) => text).join(''), language, offsetInFile };
}
