import { Readable } from 'node:stream';
import tar from 'tar-stream';
import { BadFile } from './bad-file.js';
import type { Bytes } from './bytes.js';

export interface Member {
  name: string;
  bytes: Bytes;
}

/** The archive libraries throw plain errors, where the system and zlib give theirs a code. */
export function damaged(kind: string, error: unknown): unknown {
  if (error instanceof BadFile || !(error instanceof Error) || 'code' in error) return error;
  return new BadFile(`it is a cut or corrupt ${kind} archive (${error.message})`);
}

async function* guarded(kind: string, bytes: Bytes): AsyncGenerator<Buffer> {
  try {
    yield* bytes;
  } catch (error) {
    throw damaged(kind, error);
  }
}

export async function* tarMembers(bytes: Bytes): AsyncGenerator<Member> {
  const extract = tar.extract();
  const source = Readable.from(bytes).on('error', (error) => extract.destroy(error));
  source.pipe(extract);
  try {
    for await (const entry of extract) {
      const content = (entry as Bytes)[Symbol.asyncIterator]();
      const rest: Bytes = { [Symbol.asyncIterator]: () => ({ next: () => content.next() }) };
      if (entry.header.type === 'file')
        yield { name: entry.header.name, bytes: guarded('tar', rest) };
      // The next member comes only after all of this one.
      while (!(await content.next()).done);
    }
  } catch (error) {
    throw damaged('tar', error);
  } finally {
    source.destroy();
  }
}
