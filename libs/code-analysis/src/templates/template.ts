// Reads a template: the values that it writes where they can do harm, and the code inside it.
import type { Span } from '../ir/ir.js';
import { type Excerpt, joinExcerpts } from '../project/excerpts.js';
import type { Code } from '../project/unit.js';
import { type Context, Page } from './contexts.js';
import type { Dialect, Escaping } from './dialects.js';
import { bare, dotted, readExpression, type Reference } from './expressions.js';

export interface Output {
  at: Span;
  references: Reference[];
  escaping: Escaping;
  context: Context;
  isFiltered: boolean;
}

interface Tag extends Span {
  code: string;
  escaping: Escaping;
}

/** With no markup in it, such a template is the text of a mail or a chat message. */
const IS_MESSAGE = /mail|subject|message|text|txt|notif|integration|sms/i;
/** A layout's `body` is the page inside it. */
const IS_LAYOUT = /layout|(^|\/)(main|base|default)\./i;
const MAX_OUTPUTS = 2000;
const ESCAPING_OFF = /\{%-? *autoescape +(?:off|false) *-?%\}[^]*?(?:\{%-? *endautoescape|$)/gi;
const SCRIPTLET = /<%--(?:(?!<%--)[^]){0,20000}?--%>|<%(?!@)([=!]?)((?:(?!<%)[^]){0,50000}?)%>/g;

const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');

/** Replaces each output by a name of its length, which both HTML and JavaScript take for a value. */
function takeTags(text: string, dialect: Dialect): [html: string, tags: Tag[]] {
  const { outputs, others, raw, variables } = dialect;
  const assigned = variables ? [...text.matchAll(variables)] : [];
  const values = new Map(assigned.map(({ groups }) => [groups?.item, groups?.code]));
  const unescaped = [...text.matchAll(ESCAPING_OFF)].map(
    ({ index, 0: part }) => [index, index + part.length] as const,
  );
  const tags: Tag[] = [];
  let html = others ? text.replaceAll(others, blank) : text;
  for (const [pattern, usual] of outputs) {
    for (const { index: start, 0: tag, groups } of html.matchAll(pattern)) {
      const code = values.get(groups?.code?.trim()) ?? groups?.code ?? '';
      const isRaw =
        raw?.test(code) === true || unescaped.some(([from, to]) => from < start && start < to);
      tags.push({ start, end: start + tag.length, code, escaping: isRaw ? 'off' : usual });
    }
    html = html.replaceAll(pattern, (tag) => '_'.repeat(tag.length));
  }
  return [html, tags];
}

function loopsIn(text: string, { loops = [] }: Dialect): Map<string, string> {
  const found = loops.flatMap((pattern) => [...text.matchAll(pattern)]);
  return new Map(
    found.map(({ groups }) => [
      bare(groups?.item ?? ''),
      bare(dotted(groups?.list ?? '')).replace(/\.(all|items|values)$/, ''),
    ]),
  );
}

function scriptsOf(html: string, { scripts }: Page): Code[] {
  const excerpts = scripts
    .map(({ start, end }): Excerpt => ({
      text: `${html.slice(start, end)}\n;`,
      offset: start,
      length: end - start,
    }))
    .filter(({ text }) => text.trim() !== ';');
  const isTyped = scripts.some(({ attributes }) => /lang=["']?ts/.test(attributes));
  return excerpts.length > 0 ? [joinExcerpts(excerpts, isTyped ? 'ts' : 'js')] : [];
}

function scriptletsOf(text: string): Code[] {
  const excerpts = [...text.matchAll(SCRIPTLET)].flatMap(
    ({ index, 0: whole, 1: mark, 2: code }): Excerpt[] => {
      if (code === undefined) return [];
      const tag = { offset: index, length: 0 };
      const own = { text: code, offset: index + 2 + (mark?.length ?? 0), length: whole.length };
      return mark === '='
        ? [
            { ...tag, text: 'out.print(' },
            own,
            { ...own, text: ');\n', offset: index + whole.length, length: 0 },
          ]
        : [{ ...own, text: `${code}\n` }];
    },
  );
  const given = { text: 'JspWriter out; HttpServletRequest request;\n', offset: 0, length: 0 };
  return excerpts.length > 0 ? [joinExcerpts([given, ...excerpts], 'java')] : [];
}

export interface Template {
  outputs: Output[];
  programs: Code[];
  notes: string[];
}

export function readTemplate(path: string, text: string, dialect: Dialect): Template {
  const [html, tags] = takeTags(text, dialect);
  const page = new Page(html, dialect.isIndented);
  const loops = loopsIn(text, dialect);
  const isPage = !IS_MESSAGE.test(path) || /<[a-z]/i.test(text) || dialect.isIndented;
  const outputs = tags
    .slice(0, isPage ? MAX_OUTPUTS : 0)
    .flatMap(({ start, end, code, escaping }): Output[] => {
      const { references, isEscaped, isFiltered } = readExpression(code, loops);
      const context = page.contextAt(start);
      const isSafe =
        (code.trim() === 'body' && IS_LAYOUT.test(path)) ||
        isEscaped ||
        references.length === 0 ||
        (escaping === 'html' && context === 'text');
      return isSafe ? [] : [{ at: { start, end }, references, escaping, context, isFiltered }];
    });
  const programs = [
    ...scriptsOf(html, page),
    ...(/\.(jsp[xf]?|tag)$/.test(path) ? scriptletsOf(text) : []),
    ...(path.endsWith('.php') && text.includes('<?') ? [{ text, language: 'php' as const }] : []),
  ];
  return {
    outputs,
    programs,
    notes: tags.length > MAX_OUTPUTS ? [`Only ${MAX_OUTPUTS} of its outputs were checked.`] : [],
  };
}
