import type { TextFile } from '../../files/text.js';
import { BadRecord } from '../../records/bad-record.js';
import type { Batch } from '../../records/batch.js';
import type { Marking } from '../../records/tlp.js';

/** `row` is the text that is skipped, where a format has rows. */
export type Skip = (reason: string, row?: string) => void;

export interface Origin {
  /** The file's path, or its name inside an archive. */
  name: string;
  /** The source of its records, if its format is not one publisher's. */
  source: string;
  /** Says that the file was not read as its publisher means it, although some of it was. */
  warn: (problem: string) => void;
  /** Names a column or field whose values were not used. */
  noteUnused: (column: string) => void;
  /** Marks all of the file's indicators, also those that have been read already. */
  mark: (marking: Marking | undefined) => void;
}

export interface FeedFormat {
  name: string;
  /** Decides from the start of the text. The name counts only where the content cannot tell. */
  recognises(head: string, name: string): boolean;
  /**
   * For a publisher whose archives have a small UTF-8 file for each record. After the first, such
   * files are given to this at once. It returns null for one that needs the usual reading.
   */
  readNext?(text: string, skip: Skip): Batch[] | null;
  /** Calls `skip` for a bad record, and throws a BadFile for a bad file. */
  read(file: TextFile, skip: Skip, origin: Origin): AsyncIterable<Batch>;
}

export const OTHER_TYPE = 'a type of indicator that is not kept';
export const NO_CVE = 'has no CVE tag';

export const NO_VERDICT = 'an observable that no indicator calls malicious';
export const NOT_AGAINST_AI = 'a general technique, not one against AI';

/** Reasons to skip a sound record. A file with no others is not a bad file. */
export const NOT_WANTED = new Set([OTHER_TYPE, NO_CVE, NO_VERDICT, NOT_AGAINST_AI]);

/** How many records were skipped because they could not be read. */
export function unreadableIn(skipped: Record<string, number>): number {
  const counts = Object.entries(skipped).filter(([reason]) => !NOT_WANTED.has(reason));
  return counts.reduce((sum, [, count]) => sum + count, 0);
}

/** Reads one kind of record from a file with several, and counts bad records for each kind apart. */
export function readKind<Element, T>(
  kind: string,
  elements: Element[],
  read: (element: Element) => T,
  { skip, warn }: { skip: Skip; warn: Origin['warn'] },
): T[] {
  const reasons: string[] = [];
  const note = (reason: string): void => {
    if (!NOT_WANTED.has(reason)) reasons.push(reason);
    skip(reason);
  };
  const records = elements.flatMap((element) => readOrSkip(() => read(element), note) ?? []);
  if (reasons.length > records.length) {
    warn(`${reasons.length} of its ${elements.length} ${kind} cannot be read (${reasons[0]})`);
  }
  return records;
}

/** Returns null, and counts the reason, if `read` finds the record bad. */
export function readOrSkip<T>(read: () => T, skip: Skip): T | null {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BadRecord)) throw error;
    skip(error.message);
    return null;
  }
}
