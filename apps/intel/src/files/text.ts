import { isAscii } from 'node:buffer';
import { BadFile, cutShort } from './bad-file.js';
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

/** Reads UTF-8, UTF-16 and Windows-1252, with or without a byte order mark. */
export async function openText(source: Bytes): Promise<TextFile> {
  const { head, bytes } = await peek(source, HEAD_BYTES);
  const encoding = encodingOf(head);
  return { head: new TextDecoder(encoding).decode(head), chunks: decode(bytes, encoding) };
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

async function* decode(bytes: Bytes, encoding: string): AsyncGenerator<string> {
  let decoder = new TextDecoder(encoding, { fatal: true });
  let onlyAsciiSoFar = encoding === 'utf-8';
  for await (const chunk of bytes) {
    let text = attempt(() => decoder.decode(chunk, { stream: true }));
    if (text === null && onlyAsciiSoFar) {
      // What Excel writes as plain "CSV" on Windows.
      decoder = new TextDecoder('windows-1252');
      text = decoder.decode(chunk, { stream: true });
    }
    if (text === null)
      throw new BadFile(`it is corrupt: it is not valid ${encoding.toUpperCase()}`);
    onlyAsciiSoFar &&= isAscii(chunk);
    yield text;
  }
  if (attempt(() => decoder.decode()) === null) throw cutShort();
}

function attempt(decodeText: () => string): string | null {
  try {
    return decodeText();
  } catch {
    return null;
  }
}

/** Passes a text on, and keeps the end of what has passed, by which a cut file can be told. */
export class EndKeeper implements AsyncIterable<string> {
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
