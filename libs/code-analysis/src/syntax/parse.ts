import type { Language } from '../languages/languages.js';
import { startsWithFence, unfence } from './fences.js';
import { type GrammarName, parserFor } from './grammars.js';
import { repaired } from './repairs.js';
import { copyTree, type Source, type SyntaxTree } from './tree.js';

/** Its message says, for the user, why the code cannot be analysed. */
export class Unreadable extends Error {}

export interface Parsed extends SyntaxTree {
  /** The languages of fenced blocks that were left out. */
  skipped: Language[];
}

interface Reading {
  grammar: GrammarName;
  text: string;
  before: string;
  after: string;
  skipped: Language[];
}

const GRAMMARS: Record<Language, [GrammarName, ...GrammarName[]]> = {
  js: ['javascript', 'tsx'],
  ts: ['typescript', 'tsx'],
  py: ['python'],
  go: ['go'],
  java: ['java'],
  php: ['php'],
  rb: ['ruby'],
  cs: ['c-sharp'],
  rs: ['rust'],
};

type Wrapper = [before: string, after: string];

const CLASS: Wrapper = ['class Fragment { ', '\n}'];
const UNCLOSED: Wrapper[] = [
  ['', '\n}'],
  ['', '\n}}'],
];

/** What may have stood around a pasted fragment. None adds a line in front of it. */
const WRAPPERS: Record<Language, Wrapper[]> = {
  js: [CLASS, ['({ ', '\n})'], ...UNCLOSED, ['', '\n})']],
  ts: [CLASS, ['({ ', '\n})'], ...UNCLOSED, ['', '\n})']],
  py: [],
  go: [['func fragment() { ', '\n}\n'], ...UNCLOSED],
  java: [CLASS, ...UNCLOSED, ['', ';']],
  php: [CLASS, ...UNCLOSED, ['', ';']],
  rb: [['', '\nend']],
  cs: [CLASS, ...UNCLOSED, ['', ';']],
  rs: [['fn fragment() { ', '\n}'], ...UNCLOSED],
};

const PARSE_TIME_MS = 8000;

/** Larger inputs are whole files, and too costly to parse several times. */
const MAX_FRAGMENT_LENGTH = 50_000;

/** Python's scanner corrupts the parser's memory at 511 levels of indentation. */
const MAX_INDENT_LEVELS = 200;

function indentLevels(text: string): number {
  const open: number[] = [];
  let deepest = 0;
  for (const [indent] of text.matchAll(/^[ \t\f]*(?=[^\s#])/gm)) {
    const width = indent.replaceAll('\t', '        ').length;
    while (open.length > 0 && (open.at(-1) ?? 0) >= width) open.pop();
    deepest = Math.max(deepest, open.push(width));
  }
  return deepest;
}

function refuseHazards(text: string, language: Language): void {
  if (language === 'py' && indentLevels(text) > MAX_INDENT_LEVELS) {
    throw new Unreadable(`The code is indented over ${MAX_INDENT_LEVELS} levels deep.`);
  }
  if (language === 'rb' && /<<[~-]?(\w{200}|['"`][^'"`\n]{200})/.test(text)) {
    throw new Unreadable('A heredoc has a name of 200 characters or more.');
  }
}

function* readings(whole: string, language: Language): Generator<Reading> {
  const asSent = { text: whole, skipped: [] };
  const fenced = unfence(whole, language);
  // A fence further down may lie in a comment or a string, so the text as sent comes first.
  const sources =
    fenced && startsWithFence(whole) ? [fenced] : [asSent, ...(fenced ? [fenced] : [])];
  const wrappers = whole.length <= MAX_FRAGMENT_LENGTH ? WRAPPERS[language] : [];
  for (const [before, after] of [['', '\n'] as Wrapper, ...wrappers]) {
    for (const source of sources) {
      const tag = language === 'php' && !/<\?(php|=|\s)/i.test(source.text) ? '<?php ' : '';
      for (const grammar of GRAMMARS[language]) {
        const reading = { ...source, grammar, before: tag + before, after };
        yield reading;
        const text = before === '' && after === '\n' && repaired(source.text, language);
        if (text) yield { ...reading, text };
      }
    }
  }
}

function read(reading: Reading, base: number, deadline: number): Parsed | undefined {
  const { grammar, before, text, after, skipped } = reading;
  const parser = parserFor(grammar);
  const progressCallback = (): boolean => performance.now() > deadline;
  const tree = parser.parse(before + text + after, null, { progressCallback });
  if (!tree) return void parser.reset();
  try {
    return { ...copyTree(tree, { text, base }, before.length), skipped };
  } finally {
    tree.delete();
  }
}

function damage({ errors }: SyntaxTree): number {
  return errors.reduce((sum, { start, end }) => sum + 10 + end - start, 0);
}

/** The reading of the text with the least damage. */
export function parse({ text, base }: Source, language: Language): Parsed {
  const deadline = performance.now() + PARSE_TIME_MS;
  refuseHazards(text, language);
  let best: Parsed | undefined;
  for (const reading of readings(text, language)) {
    const parsed = read(reading, base, deadline);
    if (!parsed) break;
    if (parsed.errors.length === 0) return parsed;
    if (!best || damage(parsed) < damage(best)) best = parsed;
  }
  if (!best) throw new Unreadable('Parsing ran out of time.');
  return best;
}
