import { DAY_MS } from '#contracts';
import type { VictimClaim } from '../../records/document-bodies.js';
import { type DocumentBatch, documents } from '../../records/document.js';
import { readOrSkip, type Skip } from './feed-format.js';
import { type Fields, fieldsOf } from '../../records/field-readers.js';

/** A post is known by its group, its time and its place among those with the same two. */
export async function* victimBatches(
  source: string,
  posts: AsyncIterable<unknown>,
  read: (post: Fields) => VictimClaim,
  skip: Skip,
): AsyncGenerator<DocumentBatch> {
  const places = new Map<string, number>();
  for await (const post of posts) {
    const body = readOrSkip(() => read(fieldsOf(post)), skip);
    if (!body) continue;
    const key = `${body.discovered} ${body.group}`;
    const place = (places.get(key) ?? 0) + 1;
    places.set(key, place);
    yield documents(source, 'victim-claim', [
      { id: `${key} ${place}`, asOf: body.discovered, body },
    ]);
  }
}

/** A time in the future is a mistake, and would make all real activity look old. */
export function unlessFuture(time: string | undefined): string | undefined {
  // Trackers give times with no zone, which may be up to a day ahead.
  return time && Date.parse(time) < Date.now() + DAY_MS ? time : undefined;
}
