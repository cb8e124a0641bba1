import { JsonArray } from '../../files/json.js';
import type { FeedFormat } from '../common/feed-format.js';
import { fieldsOf } from '../../records/field-readers.js';
import { StixBundle } from './bundle.js';

/** A bundle, or a TAXII envelope, which has the same `objects`. */
export function isStixBundle(head: string): boolean {
  return (
    /^\s*\{/.test(head) &&
    /"objects"\s*:\s*\[/.test(head) &&
    /"id"\s*:\s*"[a-z-]+--[\da-f]{8}-/i.test(head)
  );
}

export const stixBundle: FeedFormat = {
  name: 'STIX',
  recognises: isStixBundle,

  async *read(file, skip, { source }) {
    const bundle = new StixBundle(skip);
    for await (const object of new JsonArray(file, 'objects')) bundle.add(fieldsOf(object));
    yield* bundle.batches(source);
  },
};
