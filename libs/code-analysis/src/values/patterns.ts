// What a regular expression in the scanned code lets through. The expression itself is never
// run, only its single-character atoms, so a hostile one costs nothing.
import { safeLacking, safeWithout } from './hazards.js';
import { stringIn, type Value } from './value.js';

export interface Pattern {
  pattern: string;
  flags: string;
}

const MAX_LENGTH = 400;
const TOKEN =
  /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\p\{\w+\}|\\.|\(\?(?:P?<\w+>|[a-z]*[:)])|\{[\d,]+\}|[^]/g;
const POSIX: Record<string, string> = { alnum: 'a-zA-Z\\d', alpha: 'a-zA-Z', digit: '\\d' };

/** PHP writes a pattern between delimiters. */
export function patternIn(value: Value | undefined, isDelimited = false): Pattern | undefined {
  const text = stringIn(value);
  if (value?.regex || text === undefined) return value?.regex;
  if (!isDelimited) return { pattern: text, flags: '' };
  const end = text.lastIndexOf(text.charAt(0));
  return { pattern: text.slice(1, end), flags: text.slice(end + 1) };
}

function tokensOf({ pattern }: Pattern): string[] | undefined {
  return pattern.length > MAX_LENGTH ? undefined : (pattern.match(TOKEN) ?? []);
}

const isStructure = (token: string): boolean => /^([()|*+?^$]|\{.+\}|\(\?.*|\\[AzZb])$/.test(token);
const isClass = (token: string): boolean => /^(\[.|\.$|\\[wWsSdDp])/.test(token);

function accepts(atom: string, character: string): boolean | undefined {
  const source = atom
    .replace(/\[:(\w+):\]/g, (_, name: string) => POSIX[name] ?? '\\s\\S')
    .replace(/\\p\{\w+\}/g, '\\w');
  try {
    return new RegExp(source, 'i').test(character);
  } catch {
    return undefined;
  }
}

export interface Anchors {
  start: boolean;
  end: boolean;
}

/** The traits of text that matches. `implied` are the anchors that the matching function adds. */
export function traitsOfMatch(pattern: Pattern, implied: Anchors): number {
  const tokens = tokensOf(pattern)?.filter((token) => !/^\(\?[a-z]+\)$/.test(token));
  if (!tokens || (pattern.flags.includes('m') && !implied.end)) return 0;
  const starts = implied.start || /^(\^|\\A)$/.test(tokens[0] ?? '');
  const ends = implied.end || /^(\$|\\[zZ])$/.test(tokens.at(-1) ?? '');
  if (!starts || !ends) return 0;
  const hasChoice = tokens.some((token) => /^[|*+?{]/.test(token));
  const atoms = tokens.filter((token) => (hasChoice ? !isStructure(token) : isClass(token)));
  // A lone literal dot, as before a file's extension, cannot make `..`.
  const free = atoms.filter((atom) => atom !== '\\.');
  return safeWithout((one) => free.every((atom) => accepts(atom, one) === false));
}

/** The traits of text in which the pattern finds nothing, or from which every match is removed. */
export function traitsOfNoMatch(pattern: Pattern): number {
  const tokens = tokensOf(pattern)?.filter((token) => !/^([()+*]|\(\?.*)$/.test(token)) ?? [];
  const options: string[][] = [[]];
  for (const token of tokens) {
    if (token === '|') options.push([]);
    else options.at(-1)?.push(token);
  }
  const atoms = options.flatMap((option) => (option.length === 1 ? option : []));
  const literals = options.map((option) => option.join('').replaceAll('\\', ''));
  const removed = safeWithout((one) => atoms.some((atom) => accepts(atom, one)));
  return removed | safeLacking(literals.filter((text) => text === '..'));
}
