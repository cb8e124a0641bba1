import type { ImportCounts } from '#contracts';

export function noCounts(): ImportCounts {
  return { added: 0, changed: 0, unchanged: 0, removed: 0, skipped: {} };
}

export function countSkipped(counts: ImportCounts, reason: string, count = 1): void {
  if (count > 0) counts.skipped[reason] = (counts.skipped[reason] ?? 0) + count;
}

const MAX_NOTES = 200;

/** Takes a file's remarks on how it was read, each once. */
export function notesInto(
  counts: ImportCounts,
): Record<'warn' | 'noteUnused', (text: string) => void> {
  const adder = (list: 'warnings' | 'unused_columns') => (text: string) => {
    const notes = (counts[list] ??= []);
    if (notes.length < MAX_NOTES && !notes.includes(text)) notes.push(text);
  };
  return { warn: adder('warnings'), noteUnused: adder('unused_columns') };
}

export function addCounts(total: ImportCounts, more: ImportCounts): void {
  total.added += more.added;
  total.changed += more.changed;
  total.unchanged += more.unchanged;
  total.removed += more.removed;
  for (const [reason, count] of Object.entries(more.skipped)) countSkipped(total, reason, count);
}

export const OLDER_COPY = 'older than the stored copy';
