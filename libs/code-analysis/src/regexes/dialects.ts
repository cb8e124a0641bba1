// Patterns of Python, Java, PHP, Ruby and .NET, rewritten for JavaScript's engine. Atomic groups and
// possessive quantifiers, which are the cure, stay as they are and make the pattern invalid.
import type { Pattern } from '../values/patterns.js';

const CLASSES: Record<string, string> = {
  alpha: 'a-zA-Z',
  l: 'a-zA-Z',
  alnum: 'a-zA-Z\\d',
  word: '\\w',
  digit: '\\d',
  n: '\\d',
  nd: '\\d',
  upper: 'A-Z',
  lu: 'A-Z',
  lower: 'a-z',
  ll: 'a-z',
  space: '\\s',
  blank: ' \\t',
  xdigit: '\\da-fA-F',
  punct: '!-\\/:-@',
};
/** It shares no member with another class, so a class that we do not know causes no report. */
const UNKNOWN_CLASS = '\\u0001';

const ANCHORS: Record<string, string> = { '\\A': '(?<![^])', '\\z': '(?![^])', '\\Z': '(?![^])' };

const TOKEN =
  /\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]?|\\p\{\w+\}|\\[^]|\(\?P?<\w+>|\(\?[a-z-]+[:)]|[^]/g;
const NAMED_CLASS = /\[:(\w+):\]|\\p\{(\w+)\}|\\[^]/g;

function withoutNamedClasses(text: string): string {
  return text.replace(NAMED_CLASS, (whole, posix?: string, property?: string) => {
    const name = (posix ?? property)?.toLowerCase();
    if (!name) return whole;
    return Object.hasOwn(CLASSES, name) ? (CLASSES[name] ?? '') : UNKNOWN_CLASS;
  });
}

function translated(token: string): string {
  if (token.startsWith('['))
    return `[${withoutNamedClasses(token.slice(1)).replace(/^(\^?)\](?!$)/, '$1\\]')}`;
  if (token.startsWith('\\p{')) return `[${withoutNamedClasses(token)}]`;
  if (token.startsWith('(?')) return token.endsWith(')') ? '' : token.endsWith(':') ? '(?:' : '(';
  return ANCHORS[token] ?? token;
}

export function asJavaScript({ pattern, flags }: Pattern): Pattern {
  const all = flags + (/^\s*\(\?([a-z]+)\)/.exec(pattern)?.[1] ?? '');
  let isComment = false;
  const tokens = (pattern.match(TOKEN) ?? []).filter((token) => {
    if (!all.includes('x')) return true;
    isComment = token === '#' || (isComment && !token.includes('\n'));
    return !isComment && token.trim() !== '';
  });
  return {
    pattern: tokens.map(translated).join(''),
    flags: [...'ims'].filter((flag) => all.includes(flag)).join(''),
  };
}
