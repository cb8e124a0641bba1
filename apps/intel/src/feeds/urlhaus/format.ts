import type { CsvRow } from '../../files/csv.js';
import type { IndicatorRecord } from '../../records/sighting.js';
import { abuseHeader, abuseRows } from '../common/abuse-csv.js';
import type { FeedFormat } from '../common/feed-format.js';
import {
  cveLinksIn,
  indicatorBatches,
  referenceOf,
  tagsOf,
  toRecord,
  urlOf,
} from '../common/indicator-parts.js';
import { required, timeOf } from '../../records/field-readers.js';

const COLUMNS = ['dateadded', 'url', 'url_status'];

export const urlhausCsv: FeedFormat = {
  name: 'URLhaus',
  recognises: (head) => abuseHeader(head, COLUMNS) !== null,
  read: (file, skip) => indicatorBatches('urlhaus', abuseRows(file, COLUMNS, skip), readRow, skip),
};

/** Only the URL is an indicator. A fifth of them are on the most used sites. */
function readRow(row: CsvRow): IndicatorRecord {
  const tags = tagsOf([row.threat, ...tagsOf(row.tags)]);
  return toRecord(urlOf(row.url), {
    firstSeen: required(timeOf(row.dateadded), 'dateadded'),
    lastSeen: timeOf(row.last_online),
    reference: referenceOf(row.urlhaus_link),
    tags,
    links: cveLinksIn(tags),
  });
}
