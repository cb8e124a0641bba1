// The names that people give to flaws, such as Log4Shell.
import { CLAIM_LIMITS } from './claim.js';
import { wordsOf } from './words.js';

/** "Citrix Bleed" and "Citrixbleed" have one key. */
const keyOf = (name: string): string => wordsOf(name).join('').slice(0, 60).toWellFormed();

/** Each name once, as it was first spelt. Undefined for none, as a claim leaves out what it lacks. */
export function distinctNames(names: string[]): string[] | undefined {
  const distinct = names.filter(
    (name, at) => keyOf(name) !== '' && names.findIndex((one) => keyOf(one) === keyOf(name)) === at,
  );
  return distinct.length > 0 ? distinct.slice(0, CLAIM_LIMITS.names) : undefined;
}

/** Names go into the index of words under marks that no word can have. */
export const HAS_NAME = '@named';
export const nameTag = (name: string): string => `@n:${keyOf(name)}`;
export const nameTags = (names: string[]): string[] =>
  names.length > 0 ? [HAS_NAME, ...names.map(nameTag)] : [];
