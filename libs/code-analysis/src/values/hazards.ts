// The kinds of sink. A value is cleaned for each kind apart: HTML escaping does not clean SQL.
export const HAZARDS = [
  'sql',
  'nosql',
  'command',
  'code',
  'template',
  'xss',
  'path',
  'include',
  'ldap',
  'xpath',
  'xxe',
  'deserialize',
  'header',
  'log',
  'redirect',
  'ssrf',
  'prompt',
  'assign',
  'regex',
  'format',
  'reflection',
  'session',
] as const;
export type Hazard = (typeof HAZARDS)[number];

const MARKS = [
  /** Safe between quotes only. */
  'quoted',
  /** A path with its `..` resolved. */
  'normalised',
  /** A normalised path with its leading `..` removed. Trimming it may uncover another. */
  'relative',
  /** Checked or cleaned by a function that could not be read. That lowers confidence alone. */
  'vouched',
  /** It may not be the data at all: it was one of several things that went into something unread. */
  'guessed',
] as const;

export type Trait = Hazard | (typeof MARKS)[number];

const BITS = new Map<Trait, number>(
  [...HAZARDS, ...MARKS].map((name, index) => [name, 1 << index]),
);

export function bits(...traits: Trait[]): number {
  return traits.reduce((mask, trait) => mask | (BITS.get(trait) ?? 0), 0);
}

export const EVERYTHING = bits(...HAZARDS);

/** Text is safe for the traits if it cannot hold any of the characters. */
const NEEDED_CHARACTERS: [characters: string, safeFor: number][] = [
  ["'", bits('quoted')],
  ['\'" (', bits('sql', 'xpath', 'nosql')],
  [';|&$`', bits('command')],
  ['<', bits('xss', 'xxe')],
  ['/', bits('path', 'include')],
  ['.', bits('path', 'include')],
  ['\n', bits('header', 'log')],
  ['*()', bits('ldap', 'regex')],
  ['(', bits('code')],
  ['aeis_', bits('code')],
  ['{', bits('template')],
  ['{%', bits('format')],
  ['/.', bits('ssrf', 'redirect')],
  [' \n', bits('prompt')],
];

export function safeWithout(isAbsent: (character: string) => boolean): number {
  return NEEDED_CHARACTERS.reduce(
    (mask, [characters, safeFor]) => ([...characters].every(isAbsent) ? mask | safeFor : mask),
    0,
  );
}

/** What text is safe for once it is known not to contain any of `pieces`. */
export function safeLacking(pieces: readonly string[]): number {
  const noParent = pieces.some((piece) => /^\/?\.\.[/\\]?$/.test(piece));
  return safeWithout((one) => pieces.includes(one)) | (noParent ? bits('path', 'include') : 0);
}
