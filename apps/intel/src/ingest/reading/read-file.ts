import { basename } from 'node:path';
import { type FeedFormat, NOT_WANTED, type Origin } from '../../feeds/common/feed-format.js';
import { isProseFile } from '../../feeds/own-files/layout.js';
import { BadFile } from '../../files/bad-file.js';
import { type Bytes, peek } from '../../files/bytes.js';
import { openText, type TextFile } from '../../files/text.js';
import { unpack } from '../../files/unpack.js';
import { countSkipped, noCounts, notesInto } from '../../records/import-counts.js';
import { fileSource } from '../../records/source-catalogue.js';
import { isShareable, type Marking, markingIn, strictest } from '../../records/tlp.js';
import { type FileMarking, Spool } from './spool.js';

/** What one file or archive holds, read to its end and not yet stored. */
export class Contents {
  readonly spool = new Spool();
  readonly formats = new Set<string>();
  readonly counts = noCounts();

  /** How many files it is, or holds. */
  files = 0;
  /** Why the first file in it that is not a feed was not taken for one. */
  notAFeed = 'it is an archive with no feed in it';
}

export interface ReadOptions {
  formats: FeedFormat[];
  isExcluded?: (name: string) => boolean;
  onProgress: (records: number) => void;
}

export async function readFile(path: string, options: ReadOptions): Promise<Contents> {
  const contents = new Contents();
  const source = fileSource(basename(path));
  let format: FeedFormat | undefined;
  try {
    for await (const { member, bytes: all } of unpack(path, options.isExcluded ?? (() => false))) {
      try {
        contents.files++;
        const bytes = format?.readNext ? await unlessNext(format, all, contents, options) : all;
        if (!bytes) continue;
        const file = await openText(bytes);
        format = await readText(file, { name: member ?? path, source }, contents, options);
        if (!format && !member) contents.notAFeed = whyNotAFeed(file.head, path);
      } catch (error) {
        throw member && error instanceof BadFile ? error.within(member) : error;
      }
    }
    return contents;
  } catch (error) {
    await contents.spool.discard();
    throw error;
  }
}

const SMALL_BYTES = 256 * 1024;

/** Reads a file that is one more record of this format. Any other file's bytes are given back. */
async function unlessNext(
  format: FeedFormat,
  file: Bytes,
  { spool, counts }: Contents,
  options: ReadOptions,
): Promise<Bytes | null> {
  const { head, bytes } = await peek(file, SMALL_BYTES);
  const batches =
    head.length < SMALL_BYTES &&
    format.readNext?.(head.toString(), (reason) => countSkipped(counts, reason));
  if (!batches) return bytes;
  for (const batch of batches) await spool.add(batch);
  options.onProgress(spool.records);
  return null;
}

/** Returns its format, if it is a feed. */
async function readText(
  file: TextFile,
  origin: Pick<Origin, 'name' | 'source'>,
  { spool, counts, formats }: Contents,
  options: ReadOptions,
): Promise<FeedFormat | undefined> {
  const format = options.formats.find((candidate) => candidate.recognises(file.head, origin.name));
  if (!format) return undefined;
  formats.add(format.name);
  const skip = (reason: string): void => countSkipped(counts, reason);
  const notes = notesInto(counts);
  const marking: FileMarking = { tlp: markingIn([basename(origin.name), origin.source]) };
  const mark = (tlp?: Marking): void => void (marking.tlp = strictest([marking.tlp, tlp]));
  for await (const batch of format.read(file, skip, { ...origin, ...notes, mark })) {
    await spool.add(batch, marking);
    options.onProgress(spool.records);
  }
  if (!isShareable(marking.tlp)) {
    const how =
      marking.tlp === 'unreadable'
        ? 'in a way that cannot be read'
        : `TLP:${marking.tlp?.toUpperCase()}`;
    notes.warn(`${basename(origin.name)} is marked ${how}, so its indicators are withheld`);
  }
  return format;
}

export function assertReadable({ spool, counts }: Contents): void {
  const reasons = Object.keys(counts.skipped);
  if (spool.records > 0 || reasons.every((reason) => NOT_WANTED.has(reason))) return;
  throw new BadFile(`none of its records can be read (${reasons.join('; ')})`);
}

function whyNotAFeed(head: string, path: string): string {
  if (head.trim() === '') return 'it is empty';
  if (/^\s*<(!doctype html|html)/i.test(head)) return 'it is a web page, not a feed';
  if (head.startsWith('version https://git-lfs')) return 'it is a Git LFS pointer, not the data';
  if (head.includes('\0')) return 'it is not text, nor a gzip, zip or tar file';
  if (isProseFile(path))
    return 'it is named like a README or licence, which are not read for indicators';
  return 'its content is not in a known feed format, and most of its first lines hold no indicator';
}
