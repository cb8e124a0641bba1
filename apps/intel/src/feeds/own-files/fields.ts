// Reads a row of a team's table, or an object of its JSON, by the names that people give fields.
import { type Observable, readObservable } from '../../indicators/observable.js';
import type { IndicatorRecord, Report } from '../../indicators/sighting.js';
import { BadRecord, OTHER_TYPE } from '../feed-format.js';
import {
  confidenceOf,
  linkTo,
  NO_INDICATOR,
  portsOf,
  referenceOf,
  tagsOf,
  tlpOf,
  toRecord,
  urlOf,
} from '../indicator-parts.js';
import { type Fields, textOf } from '../values.js';
import { type DayOrder, typedTime } from './dates.js';

/** "First Seen (UTC)" and "first_seen_utc" are the same field. */
export function fieldName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')
    .replace(/utc$/, '');
}

const ANY_TYPE = /^((indicator|ioc|observable)(s|value)?|values?|artifact)$/;
const ONE_TYPE =
  /^((src|dst|source|destination|c2)?ip(v[46])?(s|addr|address|addresses)?|domain(s|name)?|host(name)?s?|fqdn|urls?|uri|(file)?hash(es)?|(file)?(md5|sha1|sha256)(hash|sum|s)?)$/;

/** The fields that hold indicators. Beside one for any type, a `url` is a reference. */
export function valueFields(names: string[]): string[] {
  const general = names.filter((name) => ANY_TYPE.test(name));
  return general.length > 0 ? general : names.filter((name) => ONE_TYPE.test(name));
}

const NAMES = {
  type: ['type', 'indicatortype', 'ioctype', 'kind'],
  firstSeen: [
    'firstseen',
    'date',
    'dateadded',
    'added',
    'created',
    'createdat',
    'timestamp',
    'validfrom',
    'seen',
  ],
  lastSeen: ['lastseen', 'lastonline'],
  validUntil: ['expires', 'expiresat', 'expiry', 'expiration', 'validuntil'],
  confidence: ['confidence', 'confidencelevel'],
  malware: ['malware', 'malwarefamily', 'family'],
  actor: ['actor', 'threatactor', 'group'],
  ransomware: ['ransomware', 'ransomwaregroup'],
  cve: ['cve', 'cves', 'cveid'],
  tags: ['tags', 'tag', 'labels'],
  title: ['description', 'comment', 'note', 'notes'],
  reference: ['reference', 'link'],
  detect: ['toids'],
  tlp: ['tlp'],
  port: ['port', 'dstport'],
};

/** A file name can look like a domain (invoice.zip), and other hashes like those that we keep. */
const UNKEPT_TYPE =
  /e-?mail|file ?_?(name|path)$|mutex|regi?s|regkey|imphash|ja3|x509|^link$|^text$|comment|user.?agent/i;

const CONFIDENCE_WORDS = new Map([
  ['low', 15],
  ['medium', 50],
  ['high', 85],
]);

/** Takes the fields by their `fieldName`. */
export function readFields(fields: Fields, holders: string[], order?: DayOrder): IndicatorRecord[] {
  const get = (field: keyof typeof NAMES): unknown =>
    NAMES[field].map((name) => fields[name]).find((value) => value !== undefined && value !== '');
  const type = textOf(get('type')) ?? '';
  if (UNKEPT_TYPE.test(type)) throw new BadRecord(OTHER_TYPE);
  const observables = holders.flatMap((name) =>
    observablesOf(fields[name], /^ur[il]s?$/i.test(type || name)),
  );
  if (observables.length === 0) throw new BadRecord(NO_INDICATOR);

  const kinds = ['cve', 'malware', 'actor', 'ransomware'] as const;
  const report: Report = {
    firstSeen: typedTime(get('firstSeen'), order),
    lastSeen: typedTime(get('lastSeen'), order),
    validUntil: typedTime(get('validUntil'), order),
    confidence: typedConfidence(get('confidence')),
    inert: /^(false|0|no)$/i.test(String(get('detect'))) ? 'not for detection' : undefined,
    tlp: tlpOf([`tlp:${textOf(get('tlp'))?.replace(/^tlp/i, '')}`]),
    title: textOf(get('title')),
    reference: referenceOf(get('reference')),
    ports: portsOf(get('port')),
    tags: tagsOf(get('tags')),
    links: kinds.flatMap((kind) => tagsOf(get(kind)).flatMap((name) => linkTo(kind, name))),
  };
  return observables.map((observable) => toRecord(observable, report));
}

export function observablesOf(value: unknown, isUrl = false): Observable[] {
  return [value].flat().flatMap((text) => {
    const found = typeof text === 'string' ? readObservable(text) : null;
    if (!found) return [];
    return isUrl && ['ip', 'domain'].includes(found.type) ? urlOf(text) : found;
  });
}

/** A word, a percentage, or a fraction such as 0.8. */
function typedConfidence(value: unknown): number | undefined {
  const text = typeof value === 'number' ? String(value) : (textOf(value) ?? '').toLowerCase();
  const plain = text.normalize('NFKC').replace(',', '.').replace(/ ?%$/, '');
  const isFraction = /^(0?\.\d+|1\.0+)$/.test(plain) && !text.endsWith('%');
  return CONFIDENCE_WORDS.get(text) ?? confidenceOf(isFraction ? Number(plain) * 100 : plain);
}
