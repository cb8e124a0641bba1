import type { Publisher } from '#contracts';
import { Html, html, htmlLink } from './html.js';

const STYLE = new Html(`
  body { font: 11pt/1.45 system-ui, sans-serif; color: #1a1a1a; background: #fff;
         max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
  h1 { font-size: 1.6em; }
  h2 { font-size: 1.2em; margin-top: 1.8em; break-after: avoid; }
  table { width: 100%; border-collapse: collapse; font-size: 0.9em; }
  th, td { border: 1px solid #bbb; padding: 0.3em 0.5em; text-align: left; vertical-align: top; }
  th { background: #eee; }
  tr { break-inside: avoid; }
  p, a, pre, .verbatim { overflow-wrap: anywhere; }
  pre, .verbatim { white-space: pre-wrap; }
  .note { color: #555; font-size: 0.9em; }
  header { border-bottom: 2px solid #1a1a1a; padding-bottom: 0.5em; }
  @page { margin: 15mm; }
  @media print { body { max-width: none; margin: 0; padding: 0; } }
`);

/** A whole page that loads nothing and runs nothing, also once it is saved as a file. */
export function printablePage(title: string, body: Html): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <title>${title}</title>
        <style>
          ${STYLE}
        </style>
      </head>
      <body>
        <h1>${title}</h1>
        ${body}
      </body>
    </html>`.markup;
}

/** Heads a printable page with its publisher. Its text is escaped, so the first tag is its own. */
export function withLetterhead(page: string, { name, website, contact }: Publisher): string {
  const details = [website && htmlLink(website), contact].map((part) => part && html` · ${part}`);
  const letterhead = html`<header><strong>${name}</strong>${details}</header>`;
  return page.replace('<body>', (tag) => tag + letterhead.markup);
}
