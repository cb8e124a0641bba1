import { BadFile } from '../../files/bad-file.js';
import { JsonArray } from '../../files/json.js';
import { BadRecord } from '../../records/bad-record.js';
import { type Fields, fieldsOf, required, textOf, timeOf } from '../../records/field-readers.js';
import type { IndicatorRecord } from '../../records/sighting.js';
import { abuseHeader, abuseRows } from '../common/abuse-csv.js';
import { type FeedFormat, OTHER_TYPE } from '../common/feed-format.js';
import {
  confidenceOf,
  cveLinksIn,
  indicatorBatches,
  linkTo,
  observableOf,
  tagsOf,
  toRecord,
  urlOf,
} from '../common/indicator-parts.js';

const COLUMNS = ['first_seen_utc', 'ioc_value', 'ioc_type'];
const TYPES = ['ip:port', 'domain', 'url', 'md5_hash', 'sha1_hash', 'sha256_hash'];

export const threatFoxApi: FeedFormat = {
  name: 'ThreatFox',

  recognises: (head) =>
    /^\s*\{/.test(head) &&
    /"query_status"\s*:/.test(head) &&
    (/"ioc_type"\s*:/.test(head) || head.length < 1000),

  async *read(file, skip) {
    const entries = new JsonArray(file, 'data');
    yield* indicatorBatches('threatfox', entries, (entry) => readEntry(fieldsOf(entry)), skip);
    // A refusal comes with the status 200.
    const status = textOf(fieldsOf(entries.envelope).query_status, 50) ?? '';
    if (!['ok', 'no_result'].includes(status)) throw new BadFile(`it is a refusal: ${status}`);
  },
};

export const threatFoxCsv: FeedFormat = {
  name: 'ThreatFox',
  recognises: (head) => abuseHeader(head, COLUMNS) !== null,
  read: (file, skip) =>
    indicatorBatches('threatfox', abuseRows(file, COLUMNS, skip), readEntry, skip),
};

/** The API and the export name some fields differently. */
function readEntry(entry: Fields): IndicatorRecord {
  if (!TYPES.includes(textOf(entry.ioc_type) ?? '')) throw new BadRecord(OTHER_TYPE);
  const value = entry.ioc ?? entry.ioc_value;
  const id = Number(entry.id ?? entry.ioc_id);
  const compromised = /^true$/i.test(String(entry.is_compromised)) ? 'compromised' : undefined;
  const tags = tagsOf([entry.threat_type, compromised, ...tagsOf(entry.tags)]);
  return toRecord(entry.ioc_type === 'url' ? urlOf(value) : observableOf(value), {
    firstSeen: required(timeOf(entry.first_seen ?? entry.first_seen_utc), 'first seen time'),
    lastSeen: timeOf(entry.last_seen ?? entry.last_seen_utc),
    confidence: confidenceOf(entry.confidence_level),
    reference: id > 0 ? `https://threatfox.abuse.ch/ioc/${id}/` : undefined,
    tags,
    links: [...linkTo('malware', entry.malware_printable), ...cveLinksIn(tags)],
  });
}
