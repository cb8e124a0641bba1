// Syntax that is newer than the grammars, or that they lack. Each is replaced by text of the same
// length which the grammar reads, and which does the same with data.
import type { Language } from '../languages/languages.js';

type Repair = [pattern: RegExp, replace: (found: string) => string];

const blank = (found: string): string => ' '.repeat(found.length);

/** An ampersand in the text of a JSX element, or in an attribute's address. */
const AMPERSAND: Repair = [
  /(?<=[\w>] )&(?=\s+[A-Za-z]+[^\n=;]{0,80}(<|$))|(?<=["'][^"'\s]{1,200})&(?=\w+=)/gm,
  () => '+',
];

const REPAIRS: Partial<Record<Language, Repair[]>> = {
  js: [AMPERSAND],
  ts: [AMPERSAND],
  py: [[/^lazy (?=import|from)/gm, () => 'pass;']],
  // Since Go 1.26 `new` takes a value too.
  go: [[/\bnew\(/g, () => 'New(']],
  // Since Ruby 3.1 a block may be passed on with no name.
  rb: [[/, &$/gm, blank]],
  php: [
    [/<\?xml\b/g, blank],
    // A comma at the end of a group of imports.
    [/,(?=\s*\};)/g, blank],
  ],
  // Both sides of a condition are then read, as either may be compiled.
  cs: [[/^[ \t]*#(if|elif|else|endif)\b.*/gm, blank]],
};

/** Undefined if there is nothing to repair. */
export function repaired(text: string, language: Language): string | undefined {
  const result = (REPAIRS[language] ?? []).reduce(
    (all, [pattern, replace]) => all.replaceAll(pattern, replace),
    text,
  );
  return result === text ? undefined : result;
}
