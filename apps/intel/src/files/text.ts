import { isAscii } from 'node:buffer';
import { decoderFor, decodeText } from '#text';
import { BadFile } from './bad-file.js';
import { type Bytes, peek } from './bytes.js';

export interface TextFile {
  /** The start of the text, enough to tell the format by. */
  head: string;
  /** All of the text, from its start. It can be read once. */
  chunks: AsyncIterable<string>;
}

const HEAD_BYTES = 256 * 1024;
const END_CHARS = 200;

/** Room for the largest real record, of about 1 MB, many times over. */
export const MAX_RECORD_CHARS = 16 * 2 ** 20;

export function recordTooLarge(): BadFile {
  return new BadFile(`it has a record of over ${MAX_RECORD_CHARS / 2 ** 20} MiB`);
}

export async function openText(source: Bytes): Promise<TextFile> {
  const { head, bytes } = await peek(source, HEAD_BYTES);
  return { head: decodeText(head), chunks: decodeChunks(bytes) };
}

async function* decodeChunks(source: Bytes): AsyncGenerator<string> {
  const chunks = source[Symbol.asyncIterator]();
  let next = await chunks.next();
  // A large file can be plain ASCII for megabytes, which is no sample of its encoding.
  for (; !next.done && isAscii(next.value) && !next.value.includes(0); next = await chunks.next()) {
    yield next.value.toString();
  }
  if (next.done) return;
  // With the chunk after it, in case the first such character is split between the two.
  const { head, bytes } = await peek({ [Symbol.asyncIterator]: () => chunks }, 1);
  const decoder = decoderFor(Buffer.concat([next.value, head]), { fatal: true });
  yield orBadFile(() => decoder.write(next.value));
  for await (const chunk of bytes) yield orBadFile(() => decoder.write(chunk));
  yield orBadFile(() => decoder.end() ?? '');
}

function orBadFile(decode: () => string): string {
  try {
    return decode();
  } catch {
    throw new BadFile('it is cut short or corrupt: its text is not in one encoding throughout');
  }
}

/** Passes text through and remembers its last characters, to detect a truncated file. */
export class TailRecorder implements AsyncIterable<string> {
  end = '';

  constructor(private readonly chunks: AsyncIterable<string>) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    for await (const chunk of this.chunks) {
      this.end = (this.end + chunk.slice(-END_CHARS)).slice(-END_CHARS);
      yield chunk;
    }
  }
}

export interface Line {
  text: string;
  /** False for a last line with no line break, which may have been cut. */
  ended: boolean;
}

export async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<Line> {
  let unfinished = '';
  for await (const chunk of chunks) {
    const [first = '', ...rest] = chunk.split(/\r\n|\r|\n/);
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > MAX_RECORD_CHARS) throw recordTooLarge();
    for (const text of lines) if (text.trim()) yield { text, ended: true };
  }
  if (unfinished.trim()) yield { text: unfinished, ended: false };
}
