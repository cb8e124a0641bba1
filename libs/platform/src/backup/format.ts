// A backup is gzipped JSON lines: a header, then each table's name and rows, the jobs that had not
// ended, and an end mark. A row is its columns as Postgres writes them in text.
import { z } from 'zod';
import { StartError } from '../common/start-error.js';

export const FORMAT = { format: 'bartizan-backup', version: 1 } as const;

export const Header = z.object({
  format: z.literal(FORMAT.format),
  version: z.int(),
  release: z.string(),
  made_at: z.string(),
  /** Those that the database had, which say what its tables were like. */
  migrations: z.array(z.string()),
});
export type Header = z.infer<typeof Header>;

export const Entry = z.union([
  z.array(z.string().nullable()),
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ job: z.string(), data: z.looseObject({}), due_at: z.string() }),
  z.object({ end: z.literal(true) }),
]);
export type Entry = z.infer<typeof Entry>;

/** Some line readers also break at U+2028 and U+2029, which JSON leaves as they are. */
export function lineOf(entry: Header | Entry): string {
  const json = JSON.stringify(entry).replaceAll('\u2028', '\\u2028');
  return `${json.replaceAll('\u2029', '\\u2029')}\n`;
}

/** Null for a line that is not of this shape. */
export function parseLine<T>(line: string, shape: z.ZodType<T>): T | null {
  try {
    return shape.parse(JSON.parse(line));
  } catch {
    return null;
  }
}

export function badBackup(reason: string): StartError {
  return new StartError(`Cannot restore: ${reason}. Nothing was changed.`);
}
