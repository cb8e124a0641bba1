// Where in a page an output lands. Escaping for HTML protects text and quoted attributes, and no more.
import type { Span } from '../ir/ir.js';

export type Context =
  'text' | 'comment' | 'address' | 'unquoted attribute' | 'script' | 'event handler';

export interface Script extends Span {
  attributes: string;
}

const MARKUP =
  /<!--[^]*?(?:-->|$)|<([a-z][\w-]*)((?:[^<>"']|"[^"]{0,5000}"|'[^']{0,5000}'){0,3000})>/gi;
const ATTRIBUTE = /([\w:@.-]{1,100})\s*=\s*("[^"]*"|'[^']*'|[^\s"']+)/g;
const TAKES_ADDRESS = /^(a href|iframe src|script src|form action|\w+ formaction|object data)$/;
const IS_DATA = /\btype *= *["']?(?!(text|application)\/(javascript|typescript|babel)|module)\w/i;

/** A page in which every tag of the template language has been replaced by filler of its length. */
export class Page {
  readonly scripts: Script[] = [];
  private readonly regions: (Span & { context: Context })[] = [];

  constructor(
    private readonly html: string,
    isIndented = false,
  ) {
    if (isIndented) this.addBlocks();
    else this.addTags(html);
  }

  private addBlocks(): void {
    for (const script of indentedScripts(this.html))
      this.regions.push({ ...script, context: 'script' });
  }

  private addTags(html: string): void {
    const markup = new RegExp(MARKUP);
    for (let found = markup.exec(html); found; found = markup.exec(html)) {
      const [whole, tag, attributes = ''] = found;
      if (tag === undefined)
        this.regions.push({
          start: found.index,
          end: found.index + whole.length,
          context: 'comment',
        });
      else this.addAttributes(tag.toLowerCase(), attributes, found.index + tag.length + 1);
      if (tag?.toLowerCase() === 'script')
        markup.lastIndex = this.addScript(markup.lastIndex, attributes);
    }
  }

  contextAt(offset: number): Context {
    const region = this.regions.find(({ start, end }) => start <= offset && offset < end);
    if (region?.context !== 'script') return region?.context ?? 'text';
    // Escaping does keep a value inside a string with ordinary quotes.
    const line = this.html
      .slice(Math.max(region.start, offset - 500), offset)
      .replace(/^[^]*\n/, '');
    return /['"]/.test(line.replaceAll(/"[^"]*"|'[^']*'/g, '')) ? 'text' : 'script';
  }

  private addAttributes(tag: string, attributes: string, offset: number): void {
    for (const { 0: whole, 1: name = '', 2: value = '', index } of attributes.matchAll(ATTRIBUTE)) {
      const end = offset + index + whole.length;
      const start = end - value.length;
      if (!/^["']/.test(value)) this.regions.push({ start, end, context: 'unquoted attribute' });
      else if (/^on[a-z]+$/i.test(name))
        this.regions.push({ start, end, context: 'event handler' });
      // Only the start of an address can make it `javascript:`.
      else if (TAKES_ADDRESS.test(`${tag} ${name.toLowerCase()}`))
        this.regions.push({ start, end: start + 2, context: 'address' });
    }
  }

  private addScript(start: number, attributes: string): number {
    const closing = /<\/script/gi;
    closing.lastIndex = start;
    const end = closing.exec(this.html)?.index ?? this.html.length;
    if (IS_DATA.test(attributes)) return end;
    this.regions.push({ start, end, context: 'script' });
    this.scripts.push({ start, end, attributes });
    return end;
  }
}

/** Pug's `script.` and Haml's `:javascript`, with the lines that are indented under them. */
const SCRIPT_BLOCK =
  /^([ \t]*)(?:script(?:\([^)\n]{0,200}\))?\.|:javascript|javascript:)[ \t\r]*\n/gm;

/** Of a template that has indentation in place of tags, only the scripts, each in its place. */
function indentedScripts(text: string): Script[] {
  const scripts: Script[] = [];
  for (const { 0: head, 1: indent = '', index } of text.matchAll(SCRIPT_BLOCK)) {
    if (index < (scripts.at(-1)?.end ?? 0) || IS_DATA.test(head)) continue;
    const after = new RegExp(String.raw`^[ \t]{0,${indent.length}}\S`, 'gm');
    after.lastIndex = index + head.length;
    scripts.push({
      start: after.lastIndex,
      end: after.exec(text)?.index ?? text.length,
      attributes: '',
    });
  }
  return scripts;
}
