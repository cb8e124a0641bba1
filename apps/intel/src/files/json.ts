import { BadFile, cutShort } from './bad-file.js';
import { JsonSplitter } from './json-splitter.js';
import { linesOf, type TextFile } from './text.js';

const NOT_JSON = Symbol('not JSON');

/** Gives a symbol for what is no JSON. */
export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return NOT_JSON;
  }
}

function parse(text: string, where: string): unknown {
  const value = tryParse(text);
  if (value === NOT_JSON) throw new BadFile(`it is corrupt: the JSON is broken ${where}`);
  return value;
}

/** The elements of one large array in a JSON document, read one at a time. */
export class JsonArray implements AsyncIterable<unknown> {
  /** The rest of the document, with the array empty. Set once all elements have been read. */
  envelope: unknown;

  constructor(
    private readonly file: TextFile,
    private readonly key: string | null,
  ) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<unknown> {
    const splitter = new JsonSplitter(this.key);
    let count = 0;
    for await (const chunk of this.file.chunks) {
      for (const element of splitter.push(chunk)) yield parse(element, `in record ${++count}`);
    }
    this.envelope = parse(splitter.end(), count > 0 ? 'outside the records' : 'in it');
  }
}

/** Records saved as one to a file, one to a line, or in an array. */
export async function* jsonRecords(
  file: TextFile,
  skip: (reason: string) => void,
): AsyncGenerator<unknown> {
  const start = file.head.trimStart();
  if (start.startsWith('[')) {
    yield* new JsonArray(file, null);
  } else if (/^\{\s*[\r\n]/.test(start)) {
    const document = new JsonArray(file, null);
    for await (const stray of document) yield stray;
    yield document.envelope;
  } else {
    yield* jsonLines(file, skip);
  }
}

async function* jsonLines(file: TextFile, skip: (reason: string) => void): AsyncGenerator<unknown> {
  for await (const { text, ended } of linesOf(file.chunks)) {
    const record = tryParse(text);
    if (record !== NOT_JSON) yield record;
    else if (ended) skip('not valid JSON');
    else throw cutShort();
  }
}
