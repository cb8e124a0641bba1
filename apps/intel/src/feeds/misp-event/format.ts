import type { IndicatorLink } from '#contracts';
import { JsonArray } from '../../files/json.js';
import type { TextFile } from '../../files/text.js';
import { wholeJson } from '../../files/whole.js';
import { BadRecord } from '../../records/bad-record.js';
import { type Document, documents } from '../../records/document.js';
import {
  epochTimeOf,
  type Fields,
  fieldsOf,
  listOf,
  objectsOf,
  textOf,
  textsOf,
  timeOf,
} from '../../records/field-readers.js';
import type { Observable } from '../../records/observable.js';
import type { IndicatorRecord, Report } from '../../records/sighting.js';
import { isShareable, markingIn, strictest } from '../../records/tlp.js';
import { type FeedFormat, OTHER_TYPE } from '../common/feed-format.js';
import {
  indicatorBatches,
  linkTo,
  observableOf,
  portsOf,
  tagsOf,
  toRecord,
  urlOf,
} from '../common/indicator-parts.js';
import { galaxyLinks, isPlainTag, reportProfiles, titleLinks } from '../common/report-parts.js';

/** An event as MISP saves it, alone or in a list, or the reply to a search for attributes. */
export const mispEvents: FeedFormat = {
  name: 'MISP event',

  recognises: (head) =>
    /^\s*[[{]/.test(head) &&
    /"(Attribute|Object)"\s*:\s*\[/.test(head) &&
    /"to_ids"\s*:|"Event"\s*:\s*\{/.test(head),

  async *read(file, skip, { source }) {
    const profiles: Document<'profile'>[] = [];
    for await (const element of await eventsIn(file)) {
      const { Event, response } = fieldsOf(element);
      const event = fieldsOf(Event ?? response ?? element);
      const holders = [event, ...objectsOf(event.Object).filter(({ deleted }) => !isSet(deleted))];
      const attributes = holders.flatMap((holder) => attributesOf(holder, holder !== event));
      const context = contextOf(event, attributes);
      yield* indicatorBatches(
        source,
        attributes,
        (one) => readAttribute(one, context),
        skip,
        quoteOf,
      );
      if (isShareable(context.tlp))
        profiles.push(...reportProfiles(textOf(event.uuid) ?? '', context.links ?? []));
    }
    yield documents(source, 'profile', profiles);
  },
};

async function eventsIn(file: TextFile): Promise<AsyncIterable<unknown> | unknown[]> {
  if (/^\s*\[/.test(file.head)) return new JsonArray(file, null);
  if (/^\s*\{\s*"response"\s*:\s*\[/.test(file.head)) return new JsonArray(file, 'response');
  return [await wholeJson(file)];
}

function quoteOf({ type, value }: Fields): string {
  return textsOf([type, value]).join(' ');
}

/** Older versions write booleans as "0" and "1". */
function isSet(flag: unknown): boolean {
  return flag === true || flag === 1 || flag === '1';
}

/** Each attribute gets its own TLP marking, or else that of its object or event. */
function attributesOf(holder: Fields, isObject: boolean): (Fields & Pick<Report, 'tlp'>)[] {
  const inherited = isObject ? markingOn(holder) : undefined;
  return objectsOf(holder.Attribute).map((attribute) => ({
    ...attribute,
    tlp: strictest([inherited, markingOn(attribute), markingOn(fieldsOf(attribute.Event))]),
  }));
}

function markingOn({ Tag, EventTag, info, comment }: Fields): Report['tlp'] {
  const tags = objectsOf([...listOf(Tag), ...objectsOf(EventTag).map((one) => one.Tag)]);
  return markingIn([...tags.map(({ name }) => name), info, comment].map((text) => textOf(text)));
}

function tagNames({ Tag, Galaxy }: Fields): string[] {
  const clusters = objectsOf(Galaxy).flatMap(({ GalaxyCluster }) => objectsOf(GalaxyCluster));
  return textsOf([
    ...objectsOf(Tag).map(({ name }) => name),
    ...clusters.map(({ tag_name }) => tag_name),
  ]);
}

function contextOf(event: Fields, all: (Fields & Pick<Report, 'tlp'>)[]): Report {
  const attributes = all.filter(({ tlp }) => isShareable(tlp));
  const [title, tags] = [textOf(event.info), tagNames(event)];
  const named = (type: string, kind: IndicatorLink['kind']): IndicatorLink[] =>
    attributes.flatMap((one) =>
      one.type === type && !isSet(one.deleted) ? linkTo(kind, one.value, 'report') : [],
    );
  const links = [
    ...named('vulnerability', 'cve'),
    ...named('threat-actor', 'actor'),
    ...galaxyLinks(tags, 'report'),
  ];
  return {
    title,
    firstSeen: timeOf(event.date),
    tlp: markingOn(event),
    links: [...titleLinks(title ?? '', tags, links), ...links],
  };
}

function readAttribute(attribute: Fields & Pick<Report, 'tlp'>, event: Report): IndicatorRecord[] {
  const tags = tagNames(attribute);
  const { observables, ports } = readValue(textOf(attribute.type) ?? '', attribute.value);
  const isReference = attribute.category === 'External analysis' && attribute.type === 'url';
  if (isReference) throw new BadRecord('a link to an analysis');
  const modified = epochTimeOf(attribute.timestamp);
  const firstSeen = timeOf(attribute.first_seen);
  const unused = isSet(attribute.to_ids) ? undefined : 'not for detection';
  const report: Report = {
    title: event.title,
    firstSeen: firstSeen ?? event.firstSeen,
    lastSeen: timeOf(attribute.last_seen) ?? firstSeen ?? modified,
    modified,
    inert: isSet(attribute.deleted) ? 'revoked' : unused,
    tlp: strictest([attribute.tlp, event.tlp]),
    ports,
    tags: tagsOf(tags.filter(isPlainTag)),
    links: [...galaxyLinks(tags, 'field'), ...(event.links ?? [])],
  };
  return observables.map((observable) => toRecord(observable, report));
}

const PLAIN_TYPES = /^(ip|ip-src|ip-dst|domain|hostname|md5|sha1|sha256)$/;

/** A composite such as `filename|md5` has a bar in its value too. */
function readValue(type: string, value: unknown): { observables: Observable[]; ports?: number[] } {
  if (type === 'url' || type === 'uri') return { observables: [urlOf(value)] };
  const text = typeof value === 'string' ? value : '';
  const bar = type.includes('|') ? text.lastIndexOf('|') : text.length;
  const values = [text.slice(0, bar), text.slice(bar + 1)];
  const observables = type
    .split('|')
    .flatMap((part, at) => (PLAIN_TYPES.test(part) ? observableOf(values[at]) : []));
  if (observables.length === 0) throw new BadRecord(OTHER_TYPE);
  return { observables, ports: type.endsWith('|port') ? portsOf(values[1]) : undefined };
}
