import { createHash } from 'node:crypto';
import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';

export interface ArchivedFile {
  path: string;
  /** Bytes are stored as they are, and text is compressed. */
  content: Buffer | string | AsyncIterable<string>;
}

interface ManifestEntry {
  path: string;
  bytes: number;
  sha256: string;
}

/** The most that a ZIP file without the 64-bit extension holds. */
const MAX_BYTES = 2 ** 32 - 2 ** 26;
const MAX_FILES = 65_000;

/** At four bytes each and behind an id, this many characters fit a file system's 255 bytes. */
const MAX_NAME = 50;

/** A plain file of Unix. `unzip` reads the names of DOS files in a code page, even if marked UTF-8. */
const UNIX_FILE = { os: 3, attrs: 0o100644 << 16 };

class ArchiveWriter {
  readonly entries: ManifestEntry[] = [];
  private readonly written: Uint8Array[] = [];
  private bytes = 0;
  private readonly zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.written.push(chunk);
  });

  async *add({ path, content }: ArchivedFile): AsyncGenerator<Uint8Array, void> {
    const isBytes = Buffer.isBuffer(content);
    const file = isBytes ? new ZipPassThrough(path) : new ZipDeflate(path, { level: 3 });
    const hash = createHash('sha256');
    const start = this.bytes;
    this.zip.add(Object.assign(file, UNIX_FILE));
    for await (const part of isBytes || typeof content === 'string' ? [content] : content) {
      const bytes = Buffer.from(part);
      this.bytes += bytes.length;
      if (this.bytes > MAX_BYTES || this.entries.length > MAX_FILES)
        throw new Error('The archive is over 4 GB or 65,000 files.');
      hash.update(bytes);
      file.push(bytes);
      yield* this.written.splice(0);
    }
    file.push(new Uint8Array(), true);
    this.entries.push({ path, bytes: this.bytes - start, sha256: hash.digest('hex') });
  }

  end(): Uint8Array[] {
    this.zip.end();
    return this.written.splice(0);
  }
}

/** A ZIP file, which ends with `manifest.json` and with a `SHA256SUMS` for `sha256sum -c`. */
export async function* archiveOf(
  files: AsyncIterable<ArchivedFile>,
  about: object,
): AsyncGenerator<Uint8Array, void> {
  const writer = new ArchiveWriter();
  for await (const file of files) yield* writer.add(file);
  const manifest = { created_at: new Date().toISOString(), ...about, files: writer.entries };
  yield* writer.add({ path: 'manifest.json', content: JSON.stringify(manifest, null, 2) });
  const sums = writer.entries.map(({ sha256, path }) => `${sha256}  ${path}\n`).join('');
  yield* writer.add({ path: 'SHA256SUMS', content: sums });
  yield* writer.end();
}

/** For a name that a user gave, so that it unpacks on any system and nowhere else. */
export function pathPart(name: string): string {
  const plain = name.normalize().replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '_');
  return [...plain].slice(-MAX_NAME).join('');
}

export function jsonLines(records: object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
