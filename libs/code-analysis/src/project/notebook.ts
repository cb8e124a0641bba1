import { findNodeAtLocation, type Node as Json, parseTree } from 'jsonc-parser';
import { languageNamed } from '../languages/languages.js';
import { Unreadable } from '../syntax/parse.js';
import { joinExcerpts } from './excerpts.js';
import type { Code } from './unit.js';

/** Lines for the shell or for the notebook itself, such as `!pip install` and `%time`. */
const MAGIC = /^([ \t]*)(?:(?:[\w, ]{1,100}= *)?[!%].*|[\w.]{1,100}\?\??$)/gm;
/** A cell that is wholly in another language. */
const FOREIGN_CELL = /^%%(?!time|capture|prun)/;

function kernelOf(root: Json): string {
  const name = [
    ['kernelspec', 'language'],
    ['language_info', 'name'],
  ]
    .map((keys) => findNodeAtLocation(root, ['metadata', ...keys])?.value as unknown)
    .find((value) => typeof value === 'string');
  return name ?? 'python';
}

/** The name of a notebook's language, if that has no front end. */
export function foreignKernelOf(json: string): string | undefined {
  const root = parseTree(json);
  const name = root && kernelOf(root);
  if (!name || languageNamed(name)) return undefined;
  return /^[\w#+ .-]{1,30}$/.test(name) ? name : 'Unknown';
}

/** A cell's source is one string, or a list of its lines. */
function stringsOf(cell: Json): Json[] {
  const source = findNodeAtLocation(cell, ['source']);
  if (!source || findNodeAtLocation(cell, ['cell_type'])?.value !== 'code') return [];
  const strings = (source.children ?? [source]).filter(({ type }) => type === 'string');
  return FOREIGN_CELL.test(String(strings[0]?.value)) ? [] : strings;
}

/** The code cells of a Jupyter notebook as one program. Findings point into the JSON. */
export function notebookCode(json: string): Code {
  const root = parseTree(json);
  const cells = root && findNodeAtLocation(root, ['cells'])?.children;
  if (!root || !cells) throw new Unreadable('This is not a notebook of format 4: it has no cells.');
  const excerpts = cells.map(stringsOf).flatMap((strings) =>
    strings.map((string, index) => {
      const text = String(string.value).replaceAll('\r', '').replace(MAGIC, '$1pass');
      const end = index === strings.length - 1 ? '\n' : '';
      return { text: text + end, offset: string.offset + 1, length: string.length - 1 };
    }),
  );
  return joinExcerpts(excerpts, languageNamed(kernelOf(root)) ?? 'py');
}
