import {
  closeSync,
  createReadStream,
  createWriteStream,
  fstatSync,
  openSync,
  readSync,
} from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { damaged, type Member } from './archives.js';
import { BadFile } from './bad-file.js';
import type { Bytes } from './bytes.js';

/** Up to this size a member is unpacked in one call. A stream for each would take ten times as long. */
const SMALL_BYTES = 256 * 1024;
const BLOCK_BYTES = 128 * 1024;
const SLICE_MS = 5;
const DEFLATED = 8;

/** Reads without the thread pool, as an archive of OSV has 200,000 headers of a few bytes each. */
class DirectReader extends yauzl.RandomAccessReader {
  readonly fd: number;
  /** The parts of the file that were read last: one in the index, and one among the members. */
  private blocks: { start: number; bytes: Buffer }[] = [];

  constructor(private readonly path: string) {
    super();
    this.fd = openSync(path, 'r');
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return createReadStream(this.path, { start, end: end - 1 });
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    const isWhole = this.bytesAt(position, length).copy(buffer, offset) === length;
    queueMicrotask(() => done(isWhole ? null : new Error('unexpected end of file')));
  }

  bytesAt(position: number, length: number): Buffer {
    let block = this.blocks.find(
      ({ start, bytes }) => position >= start && position + length <= start + bytes.length,
    );
    if (!block) {
      const bytes = Buffer.allocUnsafe(Math.max(length, BLOCK_BYTES));
      block = {
        start: position,
        bytes: bytes.subarray(0, readSync(this.fd, bytes, 0, bytes.length, position)),
      };
    }
    if (block !== this.blocks[0]) this.blocks = [block, ...this.blocks.slice(0, 1)];
    return block.bytes.subarray(position - block.start, position - block.start + length);
  }
}

/** A zip's index is at its end, so it is read from a file of its own. */
export async function* zipMembers(bytes: Bytes): AsyncGenerator<Member> {
  const folder = await mkdtemp(join(tmpdir(), 'bartizan-zip-'));
  let reader: DirectReader | undefined;
  try {
    const path = join(folder, 'archive.zip');
    await pipeline(bytes, createWriteStream(path));
    reader = new DirectReader(path);
    yield* membersOf(
      await yauzl.fromRandomAccessReaderPromise(reader, fstatSync(reader.fd).size),
      reader,
    );
  } catch (error) {
    throw damaged('zip', error);
  } finally {
    if (reader) closeSync(reader.fd);
    await rm(folder, { recursive: true, force: true });
  }
}

async function* membersOf(zip: ZipFile, reader: DirectReader): AsyncGenerator<Member> {
  let since = performance.now();
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith('/')) continue;
    if (entry.isEncrypted()) throw new BadFile('it is protected by a password');
    yield { name: entry.fileName, bytes: contentOf(zip, entry, reader) };
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}

/** yauzl does not check a member's checksum. */
async function* contentOf(
  zip: ZipFile,
  entry: Entry,
  reader: DirectReader,
): AsyncGenerator<Buffer> {
  const { compressedSize, uncompressedSize, compressionMethod } = entry;
  const isSmall =
    compressionMethod === DEFLATED && Math.max(compressedSize, uncompressedSize) <= SMALL_BYTES;
  let sum = 0;
  try {
    const chunks = isSmall
      ? [await inflated(zip, entry, reader)]
      : await zip.openReadStreamPromise(entry);
    for await (const chunk of chunks as Bytes) {
      sum = crc32(chunk, sum);
      yield chunk;
    }
  } catch (error) {
    throw damaged('zip', error);
  }
  if (sum !== entry.crc32) throw new BadFile('it is corrupt: its checksum is wrong');
}

async function inflated(zip: ZipFile, entry: Entry, reader: DirectReader): Promise<Buffer> {
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  return inflateRawSync(reader.bytesAt(fileDataStart, entry.compressedSize), {
    maxOutputLength: SMALL_BYTES,
    chunkSize: entry.uncompressedSize + 64,
  });
}
