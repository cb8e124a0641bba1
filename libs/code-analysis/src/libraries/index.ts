import type { Language } from '../languages/languages.js';
import { COMMON } from './common.js';
import * as cs from './csharp.js';
import * as go from './go.js';
import * as java from './java.js';
import * as js from './javascript.js';
import { Library } from './library.js';
import * as php from './php.js';
import * as py from './python.js';
import * as rb from './ruby.js';
import * as rs from './rust.js';
import { rowsOf, type TeamRules } from './team-rules.js';

const TABLES = { js, ts: js, py, go, java, php, rb, cs, rs };
const built = new Map<Language, Library>();

export function libraryOf(language: Language, teamRules?: TeamRules): Library {
  const { ROWS, NAMESPACES } = TABLES[language];
  if (teamRules) return new Library([...rowsOf(teamRules), ...ROWS, ...COMMON], NAMESPACES);
  const library = built.get(language) ?? new Library([...ROWS, ...COMMON], NAMESPACES);
  built.set(language, library);
  return library;
}
