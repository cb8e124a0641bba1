import { JsonArray } from '../../files/json.js';
import type { IndicatorRecord } from '../../records/sighting.js';
import { abuseHeader, abuseRows } from '../common/abuse-csv.js';
import type { FeedFormat } from '../common/feed-format.js';
import {
  indicatorBatches,
  linkTo,
  observableOf,
  portsOf,
  toRecord,
} from '../common/indicator-parts.js';
import { type Fields, fieldsOf, required, timeOf } from '../../records/field-readers.js';

const COLUMNS = ['first_seen_utc', 'dst_ip', 'dst_port'];

export const feodoCsv: FeedFormat = {
  name: 'Feodo Tracker',
  recognises: (head) => abuseHeader(head, COLUMNS) !== null,
  read: (file, skip) => indicatorBatches('feodo', abuseRows(file, COLUMNS, skip), readEntry, skip),
};

export const feodoJson: FeedFormat = {
  name: 'Feodo Tracker',
  recognises: (head) =>
    /^\s*\[\s*\{\s*"ip_address"\s*:/.test(head) && /"last_online"\s*:/.test(head),
  read: (file, skip) =>
    indicatorBatches('feodo', new JsonArray(file, null), (one) => readEntry(fieldsOf(one)), skip),
};

function readEntry(entry: Fields): IndicatorRecord {
  const firstSeen = required(timeOf(entry.first_seen_utc ?? entry.first_seen), 'first seen time');
  // A bare day, which would fall before a first sighting on the same day.
  const lastOnline = timeOf(entry.last_online) ?? firstSeen;
  return toRecord(observableOf(entry.dst_ip ?? entry.ip_address), {
    firstSeen,
    lastSeen: lastOnline > firstSeen ? lastOnline : firstSeen,
    ports: portsOf(entry.dst_port ?? entry.port),
    tags: ['botnet_cc'],
    links: linkTo('malware', entry.malware),
  });
}
