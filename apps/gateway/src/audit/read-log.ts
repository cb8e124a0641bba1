import { type AuditEntryView, type AuditRequest, listAudit } from '#contracts';
import { type Bus, csvDocument, csvLine } from '#platform';

const ENTRIES_PER_PAGE = 100;
const COLUMNS = [
  'id',
  'at',
  'account_id',
  'actor',
  'actor_name',
  'key_id',
  'address',
  'action',
  'outcome',
  'target',
  'target_name',
  'summary',
  'request_id',
] as const;

type Selection = Omit<AuditRequest, 'query'> & { query?: Partial<AuditRequest['query']> };

function lineOf(entry: AuditEntryView, format: 'ndjson' | 'csv'): string {
  if (format === 'ndjson') return `${JSON.stringify(entry)}\n`;
  return `${csvLine([...COLUMNS.map((name) => entry[name]), JSON.stringify(entry.changes)])}\r\n`;
}

/** Every entry that matches, oldest first. */
export async function* readLog(
  bus: Bus,
  selection: Selection,
  format: 'ndjson' | 'csv' = 'ndjson',
): AsyncGenerator<string, void> {
  let head = format === 'csv' ? csvDocument([...COLUMNS, 'changes'], []) : '';
  let cursor: string | undefined;
  do {
    const query = {
      ...selection.query,
      after: selection.query?.after ?? '0',
      limit: ENTRIES_PER_PAGE,
      cursor,
    };
    const page = await bus.send(listAudit, { ...selection, query });
    yield head + page.entries.map((entry) => lineOf(entry, format)).join('');
    head = '';
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}
