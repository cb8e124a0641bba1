import type { Indicator, IndicatorLink } from '#contracts';
import { type CsvCell, csvLine, csvList } from '#platform';
import { PRIVATE_SOURCE } from '../../records/source-catalogue.js';

const linked =
  (...kinds: IndicatorLink['kind'][]) =>
  ({ links }: Indicator): string =>
    csvList([...new Set(links.flatMap(({ kind, name }) => (kinds.includes(kind) ? name : [])))]);

const COLUMNS: Record<string, (indicator: Indicator) => CsvCell> = {
  type: ({ type }) => type,
  value: ({ value }) => value,
  active: ({ active }) => active,
  confidence: ({ confidence }) => confidence,
  first_seen: ({ first_seen }) => first_seen,
  last_seen: ({ last_seen }) => last_seen,
  expires_at: ({ expires_at }) => expires_at,
  tlp: ({ tlp }) => tlp,
  malware: linked('malware'),
  group: linked('actor', 'ransomware'),
  cve: linked('cve'),
  tags: ({ tags }) => csvList(tags),
  sources: ({ sources }) => csvList(sources.map(({ name }) => name)),
};

export const EXPORT_HEADER = Object.keys(COLUMNS).join();

export function noteOf({ sources }: Indicator): string | null {
  return sources.find(({ id }) => id === PRIVATE_SOURCE)?.report ?? null;
}

/** `tags` are the account's own here, so that a report can be sent back as private indicators. */
const REPORT_COLUMNS: typeof COLUMNS = {
  ...COLUMNS,
  tags: ({ custom_tags = [] }) => csvList(custom_tags),
  source_tags: ({ tags }) => csvList(tags),
  private: (indicator) => indicator.private ?? false,
  note: noteOf,
};

/** With a byte order mark, without which Excel misreads UTF-8. */
export const REPORT_HEADER = `\uFEFF${Object.keys(REPORT_COLUMNS).join()}`;

function cellsOf(indicator: Indicator, columns: typeof COLUMNS): CsvCell[] {
  return Object.values(columns).map((column) => column(indicator));
}

export function reportLine(indicator: Indicator): string {
  return csvLine(cellsOf(indicator, REPORT_COLUMNS));
}

export function exportLine(indicator: Indicator): string {
  return csvLine(cellsOf(indicator, COLUMNS));
}
