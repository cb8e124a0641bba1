import { BadFile } from './bad-file.js';

export type Bytes = AsyncIterable<Buffer>;

/** Looks at the start of a stream, which can then still be read from its first byte. */
export async function peek(source: Bytes, size: number): Promise<{ head: Buffer; bytes: Bytes }> {
  const iterator = source[Symbol.asyncIterator]();
  const chunks: Buffer[] = [];
  for (let length = 0; length < size;) {
    const next = await iterator.next();
    if (next.done) break;
    chunks.push(next.value);
    length += next.value.length;
  }
  const head = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);

  return { head, bytes: replay(head, iterator) };
}

async function* replay(head: Buffer, rest: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  yield head;
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}

/** Limits the total bytes that a file unpacks to, however its archives are nested. */
export class ByteBudget {
  private used = 0;

  constructor(private readonly max: number) {}

  async *meter(bytes: Bytes): AsyncGenerator<Buffer> {
    for await (const chunk of bytes) {
      this.used += chunk.length;
      if (this.used > this.max) {
        throw new BadFile(
          `it unpacks to over ${Math.round(this.max / 2 ** 20)} MiB, the limit for its size`,
        );
      }
      yield chunk;
    }
  }
}
