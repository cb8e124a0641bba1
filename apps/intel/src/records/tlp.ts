// Reads TLP markings. One that cannot be read counts as stricter than any that can.
import type { TlpLevel } from '#contracts';

/** From the loosest to the strictest. WHITE and CLEAR restrict nothing, so they are no marking. */
export const MARKINGS = ['green', 'amber', 'amber+strict', 'red', 'unreadable'] as const;
export type Marking = (typeof MARKINGS)[number];

const LEVEL = String.raw`(red|amber[\s+_(-]*strict|amber|green|white|clear)(?![a-z])`;
const NAME = String.raw`(?<![a-z])(?:tlp|traffic[ _-]?light[ _-]?protocol)`;
const QUALIFIER = String.raw`level|marking|classification|label|rating|colou?r|v?[12][._]0|\(tlp\)`;
/** Punctuation, and the marks of Markdown and HTML. */
const GAP = String.raw`(?:[\s"':=_.,;|*\x60[\](){}\u2010-\u2015-]|</?\w+>){0,12}`;
const STATED = new RegExp(
  String.raw`${NAME}(?:[\s_-]*(?:${QUALIFIER}))*${GAP}${LEVEL}|${NAME}\**\s?:[\s*[]{0,6}(?!tlp|none|null|n/a)\p{L}`,
  'giu',
);
const LEVEL_ALONE = new RegExp(`^${LEVEL}\\)?$`, 'i');
const NOTHING = /^(n\/?a|none|null|unmarked|-)?$/i;

export function strictest(markings: (Marking | undefined)[]): Marking | undefined {
  return MARKINGS.findLast((level) => markings.includes(level));
}

/** Whether the value may go to accounts other than the one that received it. */
export function isShareable(marking: Marking | undefined): boolean {
  return marking === undefined || marking === 'green' || marking === 'amber';
}

function named(level: string | undefined): Marking | undefined {
  if (level === undefined) return 'unreadable';
  const word = level.toLowerCase().replace(/[^a-z]+|(?<=amber)(?=strict)/, '+');
  return MARKINGS.find((marking) => marking === word);
}

function statedIn(text: string): (Marking | undefined)[] {
  if (!/tlp|traffic/i.test(text)) return [];
  return [...text.normalize('NFKC').matchAll(STATED)].map(([, level]) => named(level));
}

/** The strictest that titles, tags or comments state, such as "TLP:RED - not for sharing". */
export function markingIn(texts: (string | undefined)[]): Marking | undefined {
  return strictest(texts.flatMap((text) => statedIn(text ?? '')));
}

/** For a title or a comment. "RED" alone is a marking too, whose "TLP:" stands on the line above. */
export function markingOfLine(line: string): Marking | undefined {
  const level = LEVEL_ALONE.exec(line.slice(0, 100).replace(/^\W+|\W+$/g, ''))?.[1];
  return level ? named(level) : markingIn([line]);
}

/** For a field that is meant to hold a marking, where "RED" is one and any unknown word is too. */
export function markingOfField(text: string): Marking | undefined {
  const stated = statedIn(text);
  if (stated.length > 0) return strictest(stated);
  return NOTHING.test(text.trim()) ? undefined : named(LEVEL_ALONE.exec(text.trim())?.[1]);
}

/** The ids that STIX 2.1 fixes for these markings. AMBER+STRICT has one only in TLP 2.0. */
export const TLP_MARKINGS: Record<TlpLevel, string> = {
  'amber+strict': 'marking-definition--939a9414-2ddd-4d32-a0cd-375ea402b003',
  green: 'marking-definition--34098fce-860f-48ae-8e50-ebd3cc5e41da',
  amber: 'marking-definition--f88d31f6-486f-44da-b317-01333bde0b82',
  red: 'marking-definition--5e57c739-391a-4eb3-b6be-7d15ca92d5ed',
};
