import { randomUUID } from 'node:crypto';
import type { ExportFormat, ExportPage } from '#contracts';
import { currentContext, withRequestContext } from '#platform';

export const EXPORT_TYPES: Record<ExportFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  text: 'text/plain; charset=utf-8',
  stix: 'application/stix+json;version=2.1',
};

type PageAfter = (after: string) => Promise<ExportPage>;

/** Asks for each page only once the one before has been sent, so memory stays flat. */
export function exportBody(
  format: ExportFormat,
  first: ExportPage,
  pageAfter: PageAfter,
): AsyncGenerator<string, void> {
  // Later pages are read from socket callbacks, which lose the request context, so it is kept here.
  const cause = currentContext();
  return textOf(
    format,
    pagesFrom(first, (after) => withRequestContext(cause, () => pageAfter(after))),
  );
}

async function* textOf(
  format: ExportFormat,
  pages: AsyncIterable<ExportPage>,
): AsyncGenerator<string, void> {
  if (format === 'stix') return yield* bundle(pages);
  for await (const { entries } of pages) yield entries.map((line) => `${line}\n`).join('');
}

async function* pagesFrom(first: ExportPage, pageAfter: PageAfter): AsyncGenerator<ExportPage> {
  for (let page = first; ; page = await pageAfter(page.next)) {
    yield page;
    if (page.next === null) return;
  }
}

async function* bundle(pages: AsyncIterable<ExportPage>): AsyncGenerator<string, void> {
  yield `{"type":"bundle","id":"bundle--${randomUUID()}"`;
  const sent = new Set<string>();
  let isEmpty = true;
  for await (const { entries, shared } of pages) {
    const unsent = Object.entries(shared).filter(([id]) => !sent.has(id));
    for (const [id] of unsent) sent.add(id);
    if (entries.length === 0) continue;
    yield (
      (isEmpty ? ',"objects":[\n' : ',\n') +
      [...entries, ...unsent.map(([, json]) => json)].join(',\n')
    );
    isEmpty = false;
  }
  // STIX allows no empty list.
  yield isEmpty ? '}\n' : '\n]}\n';
}
