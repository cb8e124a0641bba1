import { maskSecrets } from '../secrets/secrets.js';

const MAX_LENGTH = 300;

/** Room for a secret that starts inside the quote to be recognised whole. */
const MAX_READ = 6000;

const UNPRINTABLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}]/gu;

/** A caller's text made fit to show: one line, cut short, secrets masked, nothing invisible. */
export function showable(text: string, maxLength = MAX_LENGTH): string {
  const line = showableInFull(text.slice(0, MAX_READ));
  // Padding can make a long text a short line, which must still show that there is more.
  const isCut = line.length > maxLength || text.trimEnd().length > MAX_READ;
  return isCut ? `${line.slice(0, maxLength - 1).toWellFormed()}…` : line;
}

/** The same with nothing cut, for a text that a person has to judge. */
export function showableInFull(text: string): string {
  return maskSecrets(text)
    .replace(/[^\S\uFEFF]+/g, ' ')
    .trim()
    .replace(
      UNPRINTABLE,
      (c) => `<U+${c.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`,
    );
}

export function quote(text: string): string {
  return `"${showable(text)}"`;
}
